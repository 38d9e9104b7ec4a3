"""Counts, impurities and their arithmetic in words, alike in every display."""

import math
from collections.abc import Sequence

from ramita.messages import _, number
from ramita.table import Label
from ramita.tree import Criterion, Tree

_MOST_CLASSES = 5
_COMMONEST_CLASSES = 3


def impurity_name(criterion: Criterion) -> str:
    if criterion == "gini":
        return _("Gini")
    return _("1 − purity") if criterion == "purity" else _("entropy")


def criterion_name(criterion: Criterion) -> str:
    if criterion == "gain_ratio":
        return _("gain ratio")
    return _("purity") if criterion == "purity" else impurity_name(criterion)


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
