"""Counts, impurities and their arithmetic in words, alike in every display."""

import math
from collections.abc import Sequence

from ramita.explain.arithmetic import ROUNDING, Floats, Split, mean_impurity
from ramita.messages import _, number
from ramita.table import Label
from ramita.tree import Criterion, Tree, impurity

_MOST_CLASSES = 5
_COMMONEST_CLASSES = 3
_MOST_TERMS = 12


def impurity_name(criterion: Criterion) -> str:
    if criterion == "gini":
        return _("Gini")
    return _("1 − purity") if criterion == "purity" else _("entropy")


def figure_text(value: float | None) -> str:
    """Three decimals, or two significant digits where those would hide a small gain."""
    if value is None:
        return "–"
    if 0 < value < 0.001:
        return number(value, ".5f" if value >= 0.0001 else ".1e")
    return number(value, ".3f")


def amount_text(amount: float) -> str:
    """A count of rows, or a sum of weights."""
    if amount == int(amount):
        return number(int(amount), ",")
    return number(amount, ",.2f" if amount >= 1 else ".3g")


def counts_text(classes: Sequence[Label], counts: Sequence[float], *, full: bool = False) -> str:
    """`no: 4, yes: 1`; among many classes, the commonest or, if `full`, all that have rows."""
    shown, others = list(range(len(counts))), []
    if len(counts) > _MOST_CLASSES:
        present = sorted((at for at in shown if counts[at]), key=lambda at: -counts[at])
        most = len(present) if full else _COMMONEST_CLASSES
        shown, others = present[:most], present[most:]
    parts = [f"{classes[at]}: {amount_text(counts[at])}" for at in shown]
    if others:
        parts.append(_("others: {count}", count=amount_text(sum(counts[at] for at in others))))
    return ", ".join(parts)


def percent_text(rate: float | None) -> str:
    """`46.2%`, with more digits where those would pass a rare rate off as none, or as all."""
    if rate is None or math.isnan(rate):
        return "–"
    nearest_end = min(rate, 1 - rate)
    if nearest_end < 1e-12:
        return number(rate, ".0%")
    return number(rate, f".{max(1, -2 - math.floor(math.log10(nearest_end)))}%")


def rate_text(tree: Tree, rate: float) -> str:
    """`46.2% “yes”`: a node's rate of the positive class."""
    if math.isnan(rate):
        return _("no rows")
    return _("{rate} “{label}”", rate=percent_text(rate), label=str(tree.method.positive))


def mean_line(weights: Floats, criterion: Criterion) -> str:
    sizes, mixed = weights.sum(axis=1), impurity(weights, criterion)
    total, mean = amount_text(sizes.sum()), float(mean_impurity(weights, criterion))
    terms = [
        f"{amount_text(size)}/{total} × {figure_text(value)}"
        for size, value in zip(sizes, mixed, strict=True)
        if size
    ]
    if len(terms) > _MOST_TERMS:
        terms = [*terms[:2], "…", terms[-1]]
    line = _("weighted mean: {terms} = {mean}", terms=" + ".join(terms), mean=figure_text(mean))
    if criterion == "purity":
        return _("{line}, so purity is {purity}", line=line, purity=number(1 - mean, ".3f"))
    return line


def ratio_line(split: Split) -> str:
    line = _(
        "gain ratio: {gain} / {information} (the entropy of the branches' sizes) = {ratio}",
        gain=figure_text(split.gain),
        information=figure_text(split.split_information),
        ratio=figure_text(split.gain_ratio),
    )
    if split.gain >= split.least_gain - ROUNDING:
        return line
    return _(
        "{line}, but it can't win: its gain is below the columns' mean, {mean}",
        line=line,
        mean=figure_text(split.least_gain),
    )


def gain_line(before: float, split: Split) -> str:
    start, after, gain = map(figure_text, (before, split.impurity, split.gain))
    if split.criterion in ("entropy", "gain_ratio"):  # Spanish names it in full: information gain.
        return _("gain: {entropy} − {after} = {gain}", entropy=start, after=after, gain=gain)
    return _("gain: {before} − {after} = {gain}", before=start, after=after, gain=gain)
