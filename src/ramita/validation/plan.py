"""How many folds, how often, and along what: fixed by the table's size, never by the clock."""

from dataclasses import asdict, dataclass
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
        return asdict(self)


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
    scheme = Scheme(len(made[0]), len(made), groups is not None, times is not None)
    return Plan(made, scheme, _rare_class_notes(target, sizes, folds or usual_folds))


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
