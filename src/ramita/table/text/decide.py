"""Deciding how each column is spelt, with the file's other columns as evidence."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ramita.errors import RamitaError
from ramita.messages import Note, _
from ramita.table.reading import Reading
from ramita.table.text.ambiguity import DateOrders, date_orders, settle_decimal, settle_order
from ramita.table.text.labels import garbled_notes, lookalike_notes, merged_note, merged_spellings
from ramita.table.text.markers import IN_ANY_COLUMN, markers_of
from ramita.table.text.numbers import number_of
from ramita.table.text.spelling import Hints, Spelling, TextColumn
from ramita.table.text.survey import Survey, survey

Decision = tuple[Spelling, list[Note]]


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
    if survey.kind == "date" and not survey.numbers:
        european = hints.separator == ";" or hints.decimal == "," or evidence.marks == {","}
        own = evidence.orders[column]
        day_first, note = settle_order(column, own, evidence.shown_orders, hints, european)
        is_known = hints.day_first is not None or bool(own.shown or note)
        reading = Reading(day_first=day_first if is_known else None, missing=hints.missing)
        spelling = Spelling("date", missing, day_first=day_first, reading=reading)
    else:
        decimal, note = settle_decimal(survey, evidence.marks, hints)
        marks = survey.marks or evidence.marks
        is_known = len(marks) == 1 or bool(hints.decimal or survey.doubtful)
        reading = Reading(
            stored="number",
            units=_units(survey),
            decimal=decimal if is_known else None,
            missing=hints.missing,
        )
        spelling = Spelling(survey.kind, missing, decimal, survey.unit, reading=reading)
    return spelling, [note] if note else []


def _units(survey: Survey) -> tuple[str, ...]:
    """A user who calls a model's column numeric vouches that it is on the model's scale."""
    column = survey.column
    return column.learnt.units if column.spec and column.kind else survey.units


def _as_labels(survey: Survey, hints: Hints) -> Decision:
    column, reading = survey.column, Reading(missing=hints.missing)
    missing = markers_of(column, hints, quantities=False)
    if column.spec:  # The model's categories say what is a value, and how it is spelt.
        if not hints.missing:
            missing = (missing | IN_ANY_COLUMN).difference(column.spec.categories) | {""}
        return Spelling("categorical", missing, reading=reading), []
    merged = {} if hints.exact_labels else merged_spellings(column.cells, missing)
    notes = [merged_note(column.name, merged)] if merged else []
    notes += garbled_notes(column)
    if not hints.exact_labels:
        notes += lookalike_notes(column.name, column.cells, missing)
    if not hints.missing and "NA" not in missing:
        text = _(
            "In “{name}”, NA was read as a code like the others. If it means “no value”, "
            "use --missing NA.",
            name=column.name,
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
            "“{name}” has numbers and also text, such as {cell}, so it was read as labels. "
            "To read it as numbers, name it with --numeric.",
            name=column.name,
            cell=column.example(column.cells.where(words)),
        ),
    )
