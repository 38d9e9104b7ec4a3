"""Cells that can be read two ways: 1.234 and 03/04/2024.

A flag settles them; else the column's other cells; else, with a note, the other columns, the way
that a model's own file was written, or the separator. With no evidence, or with a separator that
speaks against the model, the file is refused.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.messages import Note, _, as_flag
from ramita.table.text.cells import DIGIT
from ramita.table.text.dates import date_of, dates_in
from ramita.table.text.record import form_of
from ramita.table.text.spelling import Hints, TextColumn
from ramita.table.text.survey import Survey

_OTHER_MARK = {".": ",", ",": "."}
_MARK_BY_SEPARATOR: dict[str | None, str] = {",": ".", ";": ","}
_CELLS_THAT_SHOW_GROUPING = 5


def settle_decimal(survey: Survey, marks: Collection[str], hints: Hints) -> tuple[str, Note | None]:
    """The column's decimal mark, given the `marks` that the whole file shows."""
    if hints.decimal or len(survey.marks) == 1 or not (doubtful := survey.doubtful):
        return hints.decimal or min(survey.marks or marks or ".", key=".,".index), None
    written = {mark for mark in ".," for shape in doubtful if mark in shape}
    mark = written.pop()
    decimal = None if written or survey.marks else _likely_decimal(survey, mark, marks, hints)
    column = survey.column
    # A point is usually a decimal mark. But a few new rows may lack the cells that showed how the
    # model's own file was written.
    is_usual = mark == "." and not column.spec
    if decimal == mark and not column.spec and _shows_grouping(survey) and _has_hundreds(survey):
        decimal = None  # The file speaks for a decimal mark, and the column against it.
    if decimal == mark and (mark in marks or is_usual) and column.learnt.decimal in (None, mark):
        return decimal, None
    values = {"name": column.name, "cell": column.example(column.cells.where(doubtful))}
    if decimal is None:
        raise RamitaError(
            _(
                "In column “{name}”, {cell} could have a decimal mark or a thousands mark. Say "
                "which is the decimal mark, with {point} or {comma}",
                point=as_flag("decimal", "."),
                comma=as_flag("decimal", ","),
                **values,
            )
        )
    flag = as_flag("decimal", _OTHER_MARK[decimal])
    if decimal == mark:
        text = _(
            "In “{name}”, {cell} was read as a decimal. If not, use {flag}", flag=flag, **values
        )
    else:
        text = _(
            "In “{name}”, {cell} was read as thousands. If not, use {flag}", flag=flag, **values
        )
    return decimal, Note("decimal_assumed", text)


def _likely_decimal(survey: Survey, mark: str, marks: Collection[str], hints: Hints) -> str | None:
    forms = survey.column.learnt.forms
    if survey.column.learnt.decimal and all(form_of(shape) in forms for shape in survey.doubtful):
        return survey.column.learnt.decimal  # The model's own file had just such cells.
    if len(marks) == 1:
        return next(iter(marks))
    if learnt := survey.column.learnt.decimal:
        return learnt if _MARK_BY_SEPARATOR.get(hints.separator, learnt) == learnt else None
    if hints.separator == ",":
        return "."
    if _shows_grouping(survey) and (mark == "," or hints.separator == ";"):
        return _OTHER_MARK[mark]
    if hints.separator == ";":
        return "," if mark == "," else None
    return "." if mark == "." and "," not in marks else None


def _shows_grouping(survey: Survey) -> bool:
    """Whether 950 stands beside 1.234, and never 9.5 or 9.25, which decimals would bring."""
    census = survey.column.cells.census
    bare = [shape for shape, number in survey.numbers.items() if not number.is_ambiguous]
    enough = sum(census.get(shape, 0) for shape in survey.numbers) >= _CELLS_THAT_SHOW_GROUPING
    return enough and max((shape.count(DIGIT) for shape in bare), default=0) in (3, 4)


def _has_hundreds(survey: Survey) -> bool:
    """100 may top a scale of decimals, and 999 may mark a missing one. 950 does neither."""
    cells = survey.column.cells
    bare = {shape for shape, number in survey.numbers.items() if not number.is_ambiguous}
    digits = cells.digits[cells.where(bare)]
    return bool(((digits > 100) & ~np.isin(digits, [999, 1000, 9999])).any())


@dataclass(frozen=True, eq=False)
class DateOrders:
    """Which of a column's cells are dates only day first, only month first, or differently so."""

    day_first: NDArray[np.bool_]
    month_first: NDArray[np.bool_]
    doubtful: NDArray[np.bool_]

    @property
    def shown(self) -> set[bool]:
        """The values of `day_first` that some cell demands."""
        return {order for order in (True, False) if self._only(order).any()}

    def _only(self, day_first: bool) -> NDArray[np.bool_]:
        return self.day_first if day_first else self.month_first


def date_orders(column: TextColumn) -> DateOrders:
    if not _order_marks(column):
        return DateOrders(*np.zeros((3, 0), bool))
    positions, distinct = column.cells.distinct
    one, other = dates_in(distinct, day_first=True), dates_in(distinct, day_first=False)
    is_one, is_other = ~np.isnan(one), ~np.isnan(other)
    cases = is_one & ~is_other, is_other & ~is_one, is_one & is_other & (one != other)
    return DateOrders(*(case.take(positions) for case in cases))


def settle_order(
    column: TextColumn, own: DateOrders, orders: Collection[bool], hints: Hints, european: bool
) -> tuple[bool, Note | None]:
    """Whether the day comes first, given the `orders` that the whole file shows."""
    if hints.day_first is not None:
        return hints.day_first, None
    if len(own.shown) == 2 and column.learnt.markers and column.learnt.day_first is not None:
        return column.learnt.day_first, None  # It was told then, and the others were missing.
    if len(own.shown) == 2:
        raise RamitaError(
            _(
                "In column “{name}”, {one} has the day first and {other} has the month first. "
                "Mend them, or choose with {day_first} or {month_first}.",
                name=column.name,
                one=column.example(own.day_first),
                other=column.example(own.month_first),
                day_first=as_flag("day_first", True),
                month_first=as_flag("day_first", False),
            )
        )
    if own.shown or not own.doubtful.any():
        return False not in own.shown, None
    values = {"name": column.name, "cell": column.example(own.doubtful)}
    likely = set(orders) or _customary_orders(column, european)
    if likely == {False}:
        text = _(
            "In “{name}”, {cell} was read month first. If not, use {day_first}.",
            day_first=as_flag("day_first", True),
            **values,
        )
        return False, Note("date_order_assumed", text)
    if likely == {True}:
        text = _(
            "In “{name}”, {cell} was read day first. If not, use {month_first}.",
            month_first=as_flag("day_first", False),
            **values,
        )
        return True, Note("date_order_assumed", text)
    raise RamitaError(
        _(
            "In column “{name}”, {cell} could have the day first or the month first. Say "
            "which, with {day_first} or {month_first}.",
            day_first=as_flag("day_first", True),
            month_first=as_flag("day_first", False),
            **values,
        )
    )


def _customary_orders(column: TextColumn, european: bool) -> set[bool]:
    """The values of `day_first` that the file's look and the model's own file suggest."""
    orders = {True} if european or _order_marks(column) == {"."} else set()
    return orders if column.learnt.day_first is None else orders | {column.learnt.day_first}


def _order_marks(column: TextColumn) -> set[str]:
    dates = filter(None, map(date_of, column.cells.census))
    return {date.either_order for date in dates if date.either_order}
