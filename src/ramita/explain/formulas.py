"""Each formula of a worksheet with its numbers filled in, alike in every display.

`positive` is the position of the positive class, if there is one: the books write it first.
"""

import math
from collections.abc import Sequence
from typing import assert_never

from ramita.explain.arithmetic import ROUNDING, Floats, Split, mean_impurity
from ramita.explain.wording import amount_text, figure_text
from ramita.messages import _, number
from ramita.tree import Criterion, Threshold, impurity
from ramita.tree.wording import value_text

_MOST_TERMS = 12


def impurity_formula(weights: Floats, criterion: Criterion, positive: int | None = None) -> str:
    """Of one node's or branch's rows, by class.

    >>> import numpy as np
    >>> impurity_formula(np.array([105, 39]), "gini")
    '1 − (105/144)² − (39/144)² = 0.395'
    >>> impurity_formula(np.array([3, 3]), "entropy")
    '−(3/6) log₂(3/6) − (3/6) log₂(3/6) = 1 bit'
    """
    amounts = (weights[::-1] if positive == 1 and len(weights) == 2 else weights).tolist()
    total, value = amount_text(weights.sum()), float(impurity(weights, criterion))
    result = figure_text(value) if value else "0"
    match criterion:
        case "gini":
            # Of two classes, the books write even one that has no rows.
            shown = [amount for amount in amounts if amount or len(amounts) == 2]
            squares = [f"({amount_text(amount)}/{total})²" for amount in shown]
            return f"1 − {_joined(squares, '−')} = {result}"
        case "entropy" | "gain_ratio":
            shares = [f"({amount_text(amount)}/{total})" for amount in amounts if amount]
            terms = [f"{share} log₂{share}" for share in shares]
            return f"−{_joined(terms, '−')} = {_bits(value)}"
        case "purity":
            return f"1 − {amount_text(max(amounts))}/{total} = {result}"
        case _:
            assert_never(criterion)


def mean_lines(weights: Floats, criterion: Criterion) -> list[str]:
    """Of a row of class weights for each branch."""
    weights = weights[weights.any(axis=1)]
    sizes, mixed = weights.sum(axis=1), impurity(weights, criterion)
    total, mean = amount_text(sizes.sum()), float(mean_impurity(weights, criterion))
    terms = [
        f"{amount_text(size)}/{total} × {figure_text(value)}"
        for size, value in zip(sizes, mixed, strict=True)
    ]
    line = _("weighted mean: {terms} = {mean}", terms=_joined(terms, "+"), mean=figure_text(mean))
    if criterion != "purity":
        return [line]
    commonest = _joined([amount_text(most) for most in weights.max(axis=1)], "+")
    formula = f"({commonest})/{total} = {number(1 - mean, '.3f')}"
    return [line, _("purity: {formula}", formula=formula)]


def gain_lines(split: Split) -> list[str]:
    """The gain and, if that is the criterion, the gain ratio."""
    before = float(impurity(split.branches.weights.sum(axis=0), split.criterion))
    start, after, gain = map(figure_text, (before, split.impurity, split.gain))
    if split.criterion in ("gini", "purity"):
        return [_("gain: {before} − {after} = {gain}", before=start, after=after, gain=gain)]
    # Spanish names it in full: information gain.
    line = _("gain: {entropy} − {after} = {gain}", entropy=start, after=after, gain=gain)
    return [line, *_ratio_lines(split)] if split.criterion == "gain_ratio" else [line]


def midpoint_line(split: Split) -> str | None:
    """Where a threshold comes from, if it is midway between two plain numbers."""
    spec = split.spec
    if split.between is None or not isinstance(split.asks, Threshold):
        return None
    (low, high), threshold = split.between, split.asks.threshold
    is_midway = abs(low / 2 + high / 2 - threshold) <= 1e-9 * (high / 2 - low / 2) < math.inf
    if spec.kind != "numeric" or spec.reading.time or not is_midway:
        return None
    first, second, middle = (value_text(spec, value) for value in (low, high, threshold))
    second = f"({second})" if high < 0 else second
    return _(
        "threshold, midway between two neighbouring values: {formula}",
        formula=f"({first} + {second})/2 = {middle}",
    )


def _ratio_lines(split: Split) -> list[str]:
    sizes = impurity_formula(split.branches.weights.sum(axis=1), "entropy")
    ratio = _(
        "gain ratio: {gain} / {information} = {ratio}",
        gain=figure_text(split.gain),
        information=figure_text(split.split_information),
        ratio=figure_text(split.gain_ratio),
    )
    if split.gain < split.least_gain - ROUNDING:
        ratio = _(
            "{line}, but it can't win: its gain is below the columns' mean, {mean}",
            line=ratio,
            mean=figure_text(split.least_gain),
        )
    return [_("entropy of the branches' sizes: {formula}", formula=sizes), ratio]


def _bits(value: float) -> str:
    whole = round(value)
    if abs(value - whole) > ROUNDING:
        return f"{figure_text(value)} bits"
    return "1 bit" if whole == 1 else f"{whole} bits"


def _joined(terms: Sequence[str], sign: str) -> str:
    shown = [*terms[:2], "…", terms[-1]] if len(terms) > _MOST_TERMS else terms
    return f" {sign} ".join(shown)
