"""From an outline's text to its nodes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.outline.lines import Line, OutlineError, mistake, nested_lines
from ramita.outline.nodes import Ask, Leaf, Open, Outline
from ramita.outline.questions import MISSING, OR_MISSING, Asked, QuestionReader
from ramita.outline.quoting import Phrase
from ramita.outline.values import Labels
from ramita.table import ColumnSpec, Label
from ramita.table.text.cells import shortened
from ramita.tree import Subset

_YES, _NO = "yes|s[ií]|si\u0301", "no"
_OTHER = "(?:other|otros?)"
_ARROW = "^(?:[-–—=]+>|[→⇒➔\uf0e0\uf0e8])"  # Word makes the last two of --> and ==>.
_STOP = r"(?:stop|parar|para|alto|fin)\.?"
_OPEN = r"\.{2,}|…|"


@dataclass(frozen=True)
class _Answer:
    """A line under a question: what is before its colon, and a line of what is after it."""

    phrase: Phrase
    takes_missing: bool
    takes_other: bool
    rest: Line


def parse_outline(text: str, columns: Sequence[ColumnSpec], classes: Sequence[Label]) -> Outline:
    """The outline in `text`. A mistake raises an error that names its line.

    The columns' `spans`, if they have them, tell whether `2,455` is a decimal.
    """
    names = [str(name) for column in columns for name in (column.name, *column.categories)]
    with_hash = tuple(
        name[name.index("#") :] for name in (*names, *map(str, classes)) if "#" in name
    )
    root = nested_lines(text, is_name=lambda rest: rest.startswith(with_hash))
    return _Parser(columns, classes).node(root)


@contextmanager
def _at(line: Line) -> Iterator[None]:
    try:
        yield
    except OutlineError:
        raise
    except RamitaError as error:
        raise mistake(line.number, error.args[0]) from None


class _Parser:
    def __init__(self, columns: Sequence[ColumnSpec], classes: Sequence[Label]) -> None:
        self._questions = QuestionReader(columns)
        self._classes = Labels(classes)

    def node(self, line: Line) -> Outline:
        if not line.phrase.text and len(line.below) == 1:  # The question is on a line of its own.
            line = line.below[0]
        with _at(line):
            if end := self._end(line):
                if line.below:
                    why = _("It is indented under a line that asks no question.")
                    raise mistake(line.below[0].number, why)
                return end
            asked = self._questions.read(line.phrase)
            answers = list(map(_answer, line.below))
            are_yes_or_no = all(answer.phrase.fits(f"{_YES}|{_NO}") for answer in answers)
            if asked.question is None and not are_yes_or_no:
                asked, lines = self._multiway(asked, answers)
            else:
                asked, lines = self._two_way(asked, answers)
        branches = tuple(self.node(each) if each else Open(line.number) for each in lines)
        placed = asked.missing_given, asked.other_given
        return Ask(asked.column, asked.question, branches, line.number, *placed)

    def _end(self, line: Line) -> Leaf | Open | None:
        if label := line.phrase.without(_ARROW):
            return Leaf(self._classes.one(label), line.number)
        if line.phrase.fits(_STOP):
            return Leaf(None, line.number)
        if line.phrase.fits(_OPEN):
            return Open(line.number)
        if self._classes.has(line.phrase) and not line.below:
            raise RamitaError(_("For a leaf, write -> {label}", label=line.phrase.text))
        return None

    def _two_way(self, asked: Asked, answers: list[_Answer]) -> tuple[Asked, list[Line | None]]:
        if asked.question is None and answers:
            asked = self._questions.if_yes(asked)
        lines: list[Line | None] = [None, None]
        for answer in answers:
            with _at(answer.rest):
                if answer.takes_other or not answer.phrase.fits(f"{_YES}|{_NO}"):
                    raise RamitaError(_("The answers to this question are “yes:” and “no:”."))
                branch = asked.yes_branch if answer.phrase.fits(_YES) else 1 - asked.yes_branch
                if lines[branch]:
                    raise _twice(answer.phrase.text)
                lines[branch] = answer.rest
                if answer.takes_missing:
                    asked = asked.with_missing_at(branch)
        return asked, lines

    def _multiway(self, asked: Asked, answers: list[_Answer]) -> tuple[Asked, list[Line | None]]:
        """The categories that no line names take `other`, or else a branch that is left to grow."""
        column = self._questions.columns[asked.column]
        if column.kind != "categorical":
            first = next(each for each in answers if not each.phrase.fits(f"{_YES}|{_NO}"))
            raise mistake(
                first.rest.number, _("The answers to this question are “yes:” and “no:”.")
            )
        branch_of: dict[Label, int] = {}
        special: dict[str, int] = {}
        for branch, answer in enumerate(answers):
            with _at(answer.rest):
                labels, words = self._taken_by(answer, asked.column)
                if twice := [*branch_of.keys() & labels, *special.keys() & words]:
                    raise _twice(str(twice[0]))
            branch_of |= dict.fromkeys(labels, branch)
            special |= dict.fromkeys(words, branch)
        lines: list[Line | None] = [answer.rest for answer in answers]
        if len(lines) < 2 or ("other" not in special and len(branch_of) < len(column.categories)):
            special.setdefault("other", len(lines))
            lines.append(None)
        other = special.get("other", 0)
        groups: list[list[Label]] = [[] for _line in lines]
        for label in column.categories:
            groups[branch_of.get(label, other)].append(label)
        missing = special.get("missing", other)
        question = Subset(column, tuple(map(tuple, groups)), other, missing, "missing" in special)
        return Asked(asked.column, question, 0, "missing" in special, "other" in special), lines

    def _taken_by(self, answer: _Answer, column: int) -> tuple[list[Label], list[str]]:
        """The categories that a multiway answer names, and whether `missing` or `other` too."""
        labels, phrase = self._questions.labels(column), answer.phrase
        words = ["missing"] * answer.takes_missing + ["other"] * answer.takes_other
        says_missing = phrase.fits("is missing|sin dato|sin valor")
        if says_missing or (phrase.fits(MISSING) and not labels.has(phrase)):
            return [], [*words, "missing"]
        is_label = labels.has(phrase) or labels.has(_titled(phrase))
        if phrase.fits("anything else|cualquier otro") or (phrase.fits(_OTHER) and not is_label):
            return [], [*words, "other"]
        return labels.several(phrase), words


def _answer(line: Line) -> _Answer:
    colon = re.search(r":(?!\d)", line.phrase.mask) or re.search(":", line.phrase.mask)
    if colon is None:
        raise mistake(line.number, _("Start it with an answer and a colon, such as “yes:”."))
    phrase = line.phrase[: colon.start()]
    before_other = phrase.without(rf"\s(?:or|u|o) {_OTHER}$")
    before_missing = (before_other or phrase).without(OR_MISSING)
    rest = replace(line, phrase=line.phrase[colon.end() :])
    return _Answer(
        before_missing or before_other or phrase, bool(before_missing), bool(before_other), rest
    )


def _titled(phrase: Phrase) -> Phrase:
    return Phrase.of(phrase.text.title())


def _twice(answer: str) -> RamitaError:
    return RamitaError(_("The answer “{answer}” is given twice.", answer=shortened(answer)))
