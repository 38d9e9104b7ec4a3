"""Deciding how each column is spelt, with the file's other columns as evidence."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Literal

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import Note, _, as_flag
from ramita.table.matching import words_of
from ramita.table.reading import Reading
from ramita.table.text.ambiguity import DateOrders, date_orders, settle_decimal, settle_order
from ramita.table.text.dates import USUAL_LAST_YEAR, date_of, numbers_as_dates, short_years
from ramita.table.text.labels import garbled_notes, lookalike_notes, merged_note, merged_spellings
from ramita.table.text.markers import IN_ANY_COLUMN, far_nines, markers_of, nines_note, sampled_rows
from ramita.table.text.numbers import number_of, numbers_in
from ramita.table.text.spelling import Hints, Spelling, TextColumn
from ramita.table.text.survey import Survey, survey
from ramita.table.text.times import are_on_a_clock, has_minutes_first

Decision = tuple[Spelling, list[Note]]
_BIRTH_WORD = re.compile(r"birth|nacim|nacid|(?<![a-z])(born|dob|bday|f?nac)(?![a-z])")
_COMPACT_DATES = 1e7


@dataclass(frozen=True)
class _Evidence:
    """What the columns show, taken together."""

    marks: set[str]
    orders: dict[TextColumn, DateOrders]
    shown_orders: set[bool]


def decide(
    columns: Sequence[TextColumn], hints: Hints, mapper: Callable[..., Iterable[Survey]] = map
) -> list[Decision]:
    """For each column, its spelling and a note on each guess that the user should check.

    `mapper` may survey the columns on several threads.
    """
    surveys = list(mapper(partial(survey, hints=hints), columns))
    orders = {each.column: date_orders(each.column) for each in surveys if each.kind == "date"}
    evidence = _Evidence(
        marks={mark for each in surveys for mark in each.marks},
        orders=orders,
        shown_orders={order for each in orders.values() for order in each.shown},
    )
    decisions = []
    for each in surveys:
        try:
            decisions.append(_decide(each, evidence, hints))
        except RamitaError:
            if each.column.needed:
                raise
            decisions.append(_as_labels(replace(each, kind="categorical"), hints))
    return decisions


def _decide(survey: Survey, evidence: _Evidence, hints: Hints) -> Decision:
    column = survey.column
    if survey.kind == "categorical" and not survey.numbers:
        return _as_labels(survey, hints)
    missing = markers_of(column, hints, quantities=True)
    if survey.is_time:
        reading = _of_times(column, Reading(missing=hints.missing_for(column.name)))
        return Spelling("numeric", missing, reading=reading), []
    if survey.kind == "date" and not survey.numbers:
        return _as_dates(column, missing, evidence, hints)
    return _as_numbers(survey, missing, evidence, hints)


def _as_dates(
    column: TextColumn, missing: frozenset[str], evidence: _Evidence, hints: Hints
) -> Decision:
    european = hints.separator == ";" or hints.decimal == "," or evidence.marks == {","}
    own = evidence.orders[column]
    day_first, note = settle_order(column, own, evidence.shown_orders, hints, european)
    is_known = hints.day_first is not None or own.shown or note
    reading = Reading(
        missing=hints.missing_for(column.name),
        day_first=day_first if is_known else None,
        last_year=_last_year(column),
        zone="UTC" if _in_utc(column) else None,
    )
    return Spelling("date", missing, day_first=day_first, reading=reading), [note] if note else []


def _as_numbers(
    survey: Survey, missing: frozenset[str], evidence: _Evidence, hints: Hints
) -> Decision:
    """For cells that are written as numbers, though they may be dates or labels."""
    column = survey.column
    decimal, note = settle_decimal(survey, evidence.marks, hints)
    notes = [note] if note else []
    is_known = len(survey.marks or evidence.marks) == 1 or hints.decimal or survey.doubtful
    reading = Reading(
        stored="number",
        missing=hints.missing_for(column.name),
        units=_units(survey),
        decimal=decimal if is_known else None,
        date_form=_date_form(column, decimal) if survey.kind == "date" else None,
        version_1=column.learnt.version_1,
    )
    is_told = column.spec or column.kind or reading.missing or hints.counts(column.name)
    if survey.kind == "numeric" and not is_told:
        rows = sampled_rows(len(column.cells))
        sample = column.cells if rows.step == 1 else column.cells.take(rows)
        if nines := far_nines(numbers_in(sample, decimal)):
            missing = missing.union(nines)
            notes.append(nines_note(column.name, nines))
    return Spelling(survey.kind, missing, decimal, survey.unit, reading=reading), notes


def _date_form(column: TextColumn, decimal: str) -> Literal["compact", "serial"]:
    numbers = numbers_in(column.cells.distinct[1], decimal)
    dated = numbers[~np.isnan(numbers_as_dates(numbers))]
    return "compact" if (dated > _COMPACT_DATES).any() else "serial"


def _of_times(column: TextColumn, reading: Reading) -> Reading:
    if column.spec:
        return replace(reading, time=column.learnt.time, minutes_first=column.learnt.minutes_first)
    time: Literal["clock", "duration"] = "clock" if are_on_a_clock(column.cells) else "duration"
    return replace(reading, time=time, minutes_first=has_minutes_first(column.cells))


def _in_utc(column: TextColumn) -> bool:
    """A tree that learnt from dates with no zone goes by the clock on the wall."""
    if column.spec:
        return column.learnt.zone is not None
    return any(each.zone_sign for each in map(date_of, column.cells.census) if each)


def _last_year(column: TextColumn) -> int | None:
    """Years of two digits are past if they are of births, or run on from the 40s to the 50s."""
    if not any(each.short_year for each in map(date_of, column.cells.census) if each):
        return None
    if column.learnt.last_year or column.learnt.version_1:
        return column.learnt.last_year or USUAL_LAST_YEAR
    decades = {year // 10 for year in short_years(column.cells)}
    is_past = _BIRTH_WORD.search(words_of(column.name)) or decades >= {4, 5}
    return date.today().year if is_past else USUAL_LAST_YEAR


def _units(survey: Survey) -> tuple[str, ...]:
    """A user who calls a model's column numeric vouches that it is on the model's scale."""
    column = survey.column
    return column.learnt.units if column.spec and column.kind else survey.units


def _as_labels(survey: Survey, hints: Hints) -> Decision:
    column, reading = survey.column, Reading(missing=hints.missing_for(survey.column.name))
    missing = markers_of(column, hints, quantities=False)
    if column.spec:  # The model's categories say what is a value, and how it is spelt.
        if not hints.missing:
            known = (*column.spec.categories, *dict(column.learnt.spellings))
            missing = (missing | IN_ANY_COLUMN).difference(known).union(["", *reading.missing])
        return Spelling("categorical", missing, reading=reading), []
    merged = {} if hints.exact_labels else merged_spellings(column.cells, missing)
    notes = [merged_note(column.name, merged)] if merged else []
    notes += garbled_notes(column)
    if not hints.exact_labels:
        notes += lookalike_notes(column.name, column.cells, missing, merged)
    if not hints.missing and "NA" not in missing:
        text = _(
            "In “{name}”, NA was read as a code like the others. If it means “no value”, use "
            "{missing}.",
            name=column.name,
            missing=as_flag("missing", f"{column.name}=NA"),
        )
        notes.append(Note("na_is_a_value", text))
    if survey.is_mixed:
        notes.append(_mixed_note(column, missing))
    return Spelling("categorical", missing, merged=merged, reading=reading), notes


def _mixed_note(column: TextColumn, missing: frozenset[str]) -> Note:
    words = {
        shape
        for shape in column.cells.census.keys() - missing
        if not ((number := number_of(shape)) and not number.word)
    }
    return Note(
        "mixed_column",
        _(
            "“{name}” has numbers and also text, such as {cell}, so it was read as labels. To"
            " read it as numbers, name it with {numeric}.",
            name=column.name,
            cell=column.example(column.cells.where(words)),
            numeric=as_flag("numeric", among=[column.name]),
        ),
    )
