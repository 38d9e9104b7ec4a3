"""The parts of a row's explanation: each question that it met, and what would alter its answer."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ramita.explain import reasons
from ramita.explain.regions import Region
from ramita.messages import _, language
from ramita.table import Label
from ramita.tree import Question
from ramita.tree.wording import answer_text, asks_if_missing, question_text, value_text

Status = Literal["known", "missing", "new", "unseen"]
_MOST_CATEGORIES = 6


@dataclass(frozen=True)
class Step:
    """One question, and one row's answer to it."""

    node: int
    question: Question
    branch: int
    value: Label | None
    """A number, a date as seconds since 1970, a category, or `None` if missing."""
    status: Status
    """A "new" category was in no training row; an "unseen" one, in none that reached the node."""

    def __str__(self) -> str:
        """`age <= 30? no (31.5)`"""
        question = self.question
        answer = answer_text(question, self.branch, _MOST_CATEGORIES)
        if self.value is not None and self.status == "known":
            value = value_text(question.column, self.value)
            answer = value if question.branches > 2 else f"{answer} ({value})"
        elif not (self.status == "missing" and asks_if_missing(question)):
            answer = self._assumption()
        asked = question_text(question, _MOST_CATEGORIES)
        return str(_("{question}? {answer}", question=asked, answer=answer))

    def to_dict(self) -> dict[str, Any]:
        column, value = self.question.column, self.value
        if column.kind == "date" and value is not None:
            value = value_text(column, value)
        with language("en"):
            return {
                "node": self.node,
                "column": column.name,
                "question": str(question_text(self.question)),
                "answer": str(answer_text(self.question, self.branch)),
                "value": value,
                "status": self.status,
            }

    def _assumption(self) -> str:
        answer, value = answer_text(self.question, self.branch, _MOST_CATEGORIES), str(self.value)
        if self.status == "new":
            return _("{value} is new, taken as {answer}", value=value, answer=answer)
        if self.status == "unseen":
            return _("{value} was not seen here, taken as {answer}", value=value, answer=answer)
        question = self.question
        if question.branches > 2 and question.saw_missing:
            return _("missing")  # The branch has "missing" in its name.
        return _("missing, taken as {answer}", answer=answer)


@dataclass(frozen=True)
class Change:
    """The smallest change to a row that would alter its answer. `str()` is a sentence."""

    leaf: int
    """The one that the row would then reach."""
    prediction: Label
    needed: tuple[Region, ...] = field(repr=False)
    """For each column that must change, the values that would do."""

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(region.spec.name for region in self.needed)

    def to_dict(self) -> dict[str, Any]:
        with language("en"):
            sentence = str(self)
        return {
            "prediction": self.prediction,
            "leaf": self.leaf,
            "columns": list(self.columns),
            "sentence": sentence,
        }

    def __str__(self) -> str:
        return reasons.change_sentence(list(self.needed), self.prediction)
