"""A row's reasons, as sentences that could be sent to the person.

    You have good circulation and “age” is 63 (more than 54.5), so the answer is “no”.
    It would be “yes” if “age” were at most 54.5.

Rows that differ only in their own values share a `Phrasing`, which is worded once.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, assert_never

import numpy as np
from numpy.typing import NDArray

from ramita.explain.possessions import possession
from ramita.explain.regions import Region, Regions
from ramita.messages import _, listed, number, quoted
from ramita.messages.escaping import legible
from ramita.table import Column, ColumnSpec, Label
from ramita.tree.wording import bound_text, value_text

CellState = Literal["known", "missing", "unnamed", "pooled"]
STATES: tuple[CellState, ...] = ("known", "missing", "unnamed", "pooled")
_SLOT = "\0"
"""Stands for a row's value. No name can hold it, since `legible` spells control characters out."""
_MOST_CHOICES = 4


@dataclass(frozen=True)
class Phrasing:
    pieces: list[str]
    """The text before, between and after the values."""
    columns: list[int]
    """The position of each value's column."""


def states_of(region: Region, cells: NDArray[Any]) -> NDArray[np.intp]:
    """Positions in `STATES`. A category is unnamed if some question on the way never saw it."""
    if region.spec.kind != "categorical":
        return np.where(np.isnan(cells), 1, 0)
    by_category = np.where(region.named, 0, 2)
    if region.spec.reading.pooled:
        by_category[len(region.spec.categories) - 1] = 3
    return np.where(cells < 0, 1, by_category.take(cells, mode="clip"))


def reason_phrasing(regions: Regions, states: Mapping[int, CellState], answer: Label) -> Phrasing:
    if not regions:
        return Phrasing([_("The answer is “{label}” for everyone.", label=legible(answer))], [])
    facts = {at: str(_fact(region, states[at])) for at, region in regions.items()}
    sentence = _(
        "{facts}, so the answer is “{label}”.", facts=listed(facts.values()), label=legible(answer)
    )
    pieces = (sentence[0].upper() + sentence[1:]).split(_SLOT)
    return Phrasing(pieces, [at for at, fact in facts.items() if _SLOT in fact])


def change_sentence(needed: list[Region], answer: Label) -> str:
    changes = listed(str(_change(region)) for region in needed)
    return str(_("It would be “{label}” if {changes}.", label=legible(answer), changes=changes))


def cell_texts(spec: ColumnSpec, column: Column, rows: NDArray[np.intp]) -> list[str]:
    """`value_text` of some cells, none of them missing."""
    cells = column.values[rows].tolist()
    if spec.kind == "categorical":
        return [str(column.categories[code]) for code in cells]
    if spec.kind == "date" or spec.reading.time:
        return [value_text(spec, cell) for cell in cells]
    # All in one text, so that the language's decimal mark is looked up and put in only once.
    plain = "\n".join([*map(repr, cells), ""]).replace(".0\n", "\n")
    texts = plain.replace(".", number(0.5)[1]).splitlines()
    if bounds := {value: text.strip() for text, value in column.reading.bounds if value % 1}:
        return [bounds.get(cell, text) for cell, text in zip(cells, texts, strict=True)]
    return texts


def _fact(region: Region, state: CellState) -> str:
    spec, name = region.spec, legible(region.spec.name)
    match state:
        case "missing":
            return _("“{column}” is missing", column=name)
        case "unnamed":
            return _(
                "“{column}” is “{value}” (new at this point, so it goes with most cases)",
                column=name,
                value=_SLOT,
            )
        case "pooled":
            return _("“{column}” has an uncommon value", column=name)
        case "known":
            if (had := _had(region)) is not None:
                thing, has = had
                if has:
                    return _("you have {thing}", thing=thing)
                return _("you do not have {thing}", thing=thing)
            if spec.kind == "categorical":
                return _("“{column}” is “{value}”", column=name, value=_SLOT)
            if (bounds := _bounds(region)) is None:
                return _("“{column}” is {value}", column=name, value=_SLOT)
            return _("“{column}” is {value} ({bounds})", column=name, value=_SLOT, bounds=bounds)
        case _:
            assert_never(state)


def _change(region: Region) -> str:
    name = legible(region.spec.name)
    if not region.allows_values:
        return _("“{column}” were missing", column=name)
    if (had := _had(region)) is not None:
        thing, has = had
        if has:
            return _("you had {thing}", thing=thing)
        return _("you did not have {thing}", thing=thing)
    values = _choices(region) if region.spec.kind == "categorical" else _bounds(region)
    if values is None:
        return _("“{column}” were known", column=name)
    return _("“{column}” were {values}", column=name, values=values)


def _had(region: Region) -> tuple[str, bool] | None:
    """The thing that the column names, and whether it is had, if the region settles that."""
    found = possession(region.spec)
    if found is None or region.named[:-1].sum() != 1:
        return None
    thing, yes = found
    return thing, bool(region.named[yes])


def _choices(region: Region) -> str:
    """The categories that would do: those that the questions name, if they name any."""
    codes = np.flatnonzero((region.named if region.named[:-1].any() else region.allowed)[:-1])
    labels = region.spec.categories
    pool = len(labels) - 1 if region.spec.reading.pooled else None
    *first, last = (
        _("an uncommon value") if at == pool else quoted(legible(labels[at]))
        for at in codes[:_MOST_CHOICES]
    )
    if len(codes) > _MOST_CHOICES:
        last = _("one of {count:,} others", count=len(codes) - len(first))
    return _("{first} or {last}", first=", ".join(first), last=last) if first else last


def _bounds(region: Region) -> str | None:
    low, high = (
        None if math.isinf(bound) else _bound(region.spec, bound, branch)
        for bound, branch in ((region.above, 1), (region.up_to, 0))
    )
    return _("{low} but {high}", low=low, high=high) if low and high else low or high


def _bound(spec: ColumnSpec, threshold: float, branch: int) -> str:
    sign, value = bound_text(spec, threshold, branch)
    if spec.kind == "date" or spec.reading.time == "clock":
        return {
            "<": _("before {value}", value=value),
            "<=": _("no later than {value}", value=value),
            ">=": _("no earlier than {value}", value=value),
            ">": _("after {value}", value=value),
        }[sign]
    return {
        "<": _("less than {value}", value=value),
        "<=": _("at most {value}", value=value),
        ">=": _("at least {value}", value=value),
        ">": _("more than {value}", value=value),
    }[sign]
