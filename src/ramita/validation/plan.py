"""How many folds, how often, and along what: fixed by the table's size, never by the clock."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.folds import Fold, make_folds
from ramita.messages import Message, Note, _, listed, ngettext, quoted
from ramita.table import Column


@dataclass(frozen=True)
class Scheme:
    """How rows were held out. With no folds, they came from a separate test table."""

    folds: int = 0
    repeats: int = 1
    by_group: bool = False
    by_time: bool = False
    design_effect: float = field(default=1, kw_only=True)
    """How many rows it takes to be worth one, where a group's rows share their class."""

    @property
    def description(self) -> Message:
        if not self.folds:
            return _("a separate test table")
        if self.by_time:
            way = ngettext(
                "{n} period, predicted from its past",
                "{n} periods, each predicted from its past",
                self.folds,
            )
        elif self.repeats > 1:
            way = _("{n}-fold cross-validation, {times} times", n=self.folds, times=self.repeats)
        else:
            way = _("{n}-fold cross-validation", n=self.folds)
        return _("{method}, with groups kept whole", method=way) if self.by_group else way

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "design_effect"}


@dataclass(frozen=True, eq=False)
class Plan:
    repeats: tuple[list[Fold], ...]
    scheme: Scheme
    notes: tuple[Note, ...]


def plan_folds(
    target: Column,
    *,
    folds: int | None = None,
    repeats: int | None = None,
    seed: int | None = 0,
    groups: NDArray[Any] | None = None,
    times: NDArray[Any] | None = None,
) -> Plan:
    """The folds for a target. `folds` and `repeats` override the rules of size."""
    sizes = np.bincount(target.values)
    usual_folds, usual_repeats = _usual_effort(len(target))
    # A fold with a single class has no AUC, so there are no more folds than rows of the second.
    count = folds or int(np.clip(np.sort(sizes)[-2:][0], 2, usual_folds))
    seeds = np.random.SeedSequence(seed).generate_state(repeats or usual_repeats).tolist()
    if times is not None:
        count, seeds = folds or min(count, 5), seeds[:1]
    made = tuple(make_folds(target.values, count, each, groups, times) for each in seeds)
    if not made[0] and times is None:
        raise RamitaError(_("No rows can be held out: that takes at least two groups."))
    if not made[0]:
        raise RamitaError(
            _("No rows can be held out: some must be later than others, and not of their groups.")
        )
    effect = 1 if groups is None else _design_effect(target.values, groups)
    scheme = Scheme(
        len(made[0]), len(made), groups is not None, times is not None, design_effect=effect
    )
    return Plan(made, scheme, _rare_class_notes(target, sizes, folds or usual_folds))


def _design_effect(labels: NDArray[Any], groups: NDArray[Any]) -> float:
    """Kish's 1 + (m - 1) r, for groups of m rows. Ten copies of a row are worth one.

    r is how alike a model's errors are within a group. It is taken as 1 where a group has one
    class, and as 0 where the kappa of two rows' classes is under a half, as in most sites: the
    spread between the folds then shows what there is.
    """
    groups, classes = np.unique(groups, return_inverse=True)[1], labels.max() + 1
    cells, cell_rows = np.unique(groups * classes + labels, return_counts=True)
    sizes, group_rows = np.bincount(labels), np.bincount(groups)
    by_chance = 1 - np.sum((sizes / len(labels)) ** 2)
    if not (pairs := group_rows @ (group_rows - 1.0)) or not by_chance:
        return 1
    kappa = 1 - (1 - cell_rows @ (cell_rows - 1.0) / pairs) / by_chance
    squares, sizes = np.bincount(cells % classes, cell_rows**2.0)[sizes > 0], sizes[sizes > 0]
    # The rarer a class, the more of a figure's error is its own.
    rows_each = np.average(squares / sizes, weights=1 / sizes)
    return float(1 + (rows_each - 1) * max(0.0, 2 * float(kappa) - 1))


def _usual_effort(rows: int) -> tuple[int, int]:
    """Small tables repeat, since one shuffle is mostly luck; large ones need few folds."""
    if rows < 500:
        return 5, 3
    if rows < 2000:
        return 10, 1
    return (5, 1) if rows < 100_000 else (3, 1)


def _rare_class_notes(target: Column, sizes: NDArray[Any], folds: int) -> tuple[Note, ...]:
    rare = [
        quoted(target.categories[code]) for code in np.flatnonzero((sizes > 0) & (sizes < folds))
    ]
    if not rare:
        return ()
    message = ngettext(
        "The class {labels} has fewer than {folds} rows: too few to learn or judge it well.",
        "The classes {labels} have fewer than {folds} rows each: too few to learn or judge them "
        "well.",
        len(rare),
        labels=listed(rare, most=5),
        folds=folds,
    )
    return (Note("rare_classes", message),)
