"""What `check` gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ramita.explain import Segments
from ramita.files import FilePath
from ramita.messages import Note, Spoken, multilingual
from ramita.metrics import Evaluation
from ramita.study.checking.changes import ColumnChange, FigureChange, LeafChange, RateChange
from ramita.study.checking.status import Status
from ramita.table import Table
from ramita.tree import Tree


@dataclass(frozen=True, eq=False, repr=False)
class Check(Spoken):
    """A saved tree on new rows: then against now."""

    tree: Tree
    rows: int
    verdict: Status
    drift: Sequence[ColumnChange]
    leaves: Sequence[LeafChange]
    leaf_psi: float
    segments: Segments | None
    """Of the new rows, for two classes. With no outcomes, their rates are undefined."""
    validation: Evaluation | None = None
    """Of the rows that have an outcome, if any has."""
    figures: Sequence[FigureChange] = ()
    calibration: RateChange | None = None
    notes: tuple[Note, ...] = ()
    table: Table | None = field(default=None)
    """As it was read, if it is in memory."""

    @property
    def status(self) -> str:
        return self.verdict.code

    def to_dict(self) -> dict[str, Any]:
        """What `ramita check --json` prints."""
        return {
            "status": self.status,
            "status_reason": self.verdict.reason.english,
            "status_advice": self.verdict.advice.english,
            "rows": self.rows,
            "drift": [column.to_dict() for column in self.drift],
            "leaf_psi": self.leaf_psi,
            "then": {each.metric: each.then.to_dict() for each in self.figures},
            "validation": self.validation and self.validation.to_dict(),
            "segments": self._segments(),
            "notes": [note.to_dict() for note in self.notes],
        }

    def _segments(self) -> list[dict[str, Any]] | None:
        if self.segments is None:
            return None
        then = {
            each.leaf: {"share": each.share_then, "rate": each.rate_then} for each in self.leaves
        }
        return [each | {"then": then[each["leaf"]]} for each in self.segments.to_dict()]

    @multilingual
    def to_html(self, path: FilePath, lang: str | None = None) -> None:
        """Write a report: one page that needs no network."""
        from ramita.report.html.check import write_check

        write_check(self, path)

    @multilingual
    def __str__(self) -> str:
        from ramita.report.terminal.check import check_text

        return check_text(self)

    __repr__ = __str__
