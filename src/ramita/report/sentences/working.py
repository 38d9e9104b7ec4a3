"""One question worked out in words: its branches, their impurity, the mean and the gain."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never, cast

import numpy as np
from numpy.typing import ArrayLike

from ramita.explain import Split, Worksheet
from ramita.explain.arithmetic import Floats
from ramita.explain.formulas import gain_lines, impurity_formula, mean_lines, midpoint_line
from ramita.explain.wording import (
    amount_text,
    counts_text,
    criterion_name,
    figure_text,
    impurity_name,
)
from ramita.messages import _, ngettext
from ramita.tree import Criterion, IsMissing, Question, Subset, Threshold, impurity
from ramita.tree.wording import asks_if_missing, condition_text, question_text

MOST_CATEGORIES = 8
_MOST_CLASS_COLUMNS, _MOST_FORMULAS = 7, 12
_WIDEST_TABLE = 90


@dataclass(frozen=True)
class BranchWorking:
    condition: str
    counts: list[str]
    """By class; of many classes, one text for all."""
    size: str
    impurity: str
    formula: str | None
    """Only the first of very many branches have theirs."""


@dataclass(frozen=True)
class Division:
    """The rows of each branch, its impurity, and their mean."""

    headings: list[str]
    """Of the counts, the size and the impurity."""
    branches: list[BranchWorking]
    means: list[str]
    has_class_columns: bool = True

    @property
    def is_wide(self) -> bool:
        """Whether the formulas have no room beside the counts."""
        longest = max(len(branch.formula or "") for branch in self.branches)
        return longest + sum(map(len, self.headings)) > _WIDEST_TABLE


@dataclass(frozen=True)
class Working:
    place: str
    question: str
    is_asked: bool
    midpoint: str | None
    division: Division
    gains: list[str]
    missing: str | None = None
    """What becomes of the rows with no value."""
    known: Division | None = None
    """Without those rows."""


def most_categories(sheet: Worksheet) -> int | None:
    return None if sheet.full else MOST_CATEGORIES


def question_words(sheet: Worksheet, split: Split) -> str:
    words = question_text(cast(Question, split.asks), most_categories(sheet))
    return _("{question}?", question=words)


def working_of(sheet: Worksheet, split: Split, place: str) -> Working:
    """`split` has a question."""
    question, has_missing = cast(Question, split.asks), bool(split.missing.counts.any())
    repeats = has_missing and not asks_if_missing(question) and split.impurity_known is not None
    return Working(
        place=place,
        question=question_words(sheet, split),
        is_asked=split is sheet.own,
        midpoint=midpoint_line(split),
        division=_division(sheet, question, split.branches.weights),
        gains=gain_lines(split),
        missing=_missing_sentence(sheet, split, question) if has_missing else None,
        known=_division(sheet, _as_if_complete(question), split.known.weights) if repeats else None,
    )


def counts_working(
    typed: ArrayLike, branches: Sequence[str], classes: Sequence[str], criterion: Criterion
) -> Working:
    """Of bare counts, a row for each branch. It starts with all of them together."""
    split = Split.of_counts(typed, criterion)
    counts = split.branches.weights
    named = [(_("before the question"), counts.sum(axis=0)), *zip(branches, counts, strict=True)]
    lines = [_branch(name, each, criterion, None) for name, each in named if each.any()]
    headings = [*classes, _("rows"), impurity_name(criterion)]
    division = Division(headings, lines, mean_lines(counts, criterion))
    return Working("", criterion_name(criterion), False, None, division, gain_lines(split))


def _branch(
    condition: str, weights: Floats, criterion: Criterion, positive: int | None
) -> BranchWorking:
    return BranchWorking(
        condition,
        [amount_text(amount) for amount in weights.tolist()],
        amount_text(weights.sum()),
        figure_text(float(impurity(weights, criterion))),
        impurity_formula(weights, criterion, positive),
    )


def _division(sheet: Worksheet, question: Question, weights: Floats) -> Division:
    has_class_columns = len(sheet.classes) <= _MOST_CLASS_COLUMNS
    branches: list[BranchWorking] = []
    for at in np.flatnonzero(weights.sum(axis=1)).tolist():
        condition = condition_text(question, at, most_categories(sheet))
        branch = _branch(condition, weights[at], sheet.criterion, sheet.positive)
        if not has_class_columns:
            counts = counts_text(sheet.classes, weights[at].tolist(), full=sheet.full)
            branch = replace(branch, counts=[counts])
        is_cut = not sheet.full and len(branches) >= _MOST_FORMULAS
        branches.append(replace(branch, formula=None) if is_cut else branch)
    classes = map(str, sheet.classes) if has_class_columns else [_("classes")]
    size = _("weight") if sheet.weighted else _("rows")
    headings = [*classes, size, impurity_name(sheet.criterion)]
    return Division(headings, branches, mean_lines(weights, sheet.criterion), has_class_columns)


def _missing_sentence(sheet: Worksheet, split: Split, question: Question) -> str:
    count, most = int(split.missing.counts.sum()), most_categories(sheet)
    if asks_if_missing(question):
        return ngettext(
            "The {n:,} row with no value has a branch of its own.",
            "The {n:,} rows with no value have a branch of their own.",
            count,
        )
    return ngettext(
        "The {n:,} row with no value goes with {branch}. Textbooks leave it out:",
        "The {n:,} rows with no value go with {branch}. Textbooks leave them out:",
        count,
        branch=condition_text(_as_if_complete(question), question.missing_branch, most),
    )


def _as_if_complete(question: Question) -> Question:
    """Worded with no "or missing"."""
    match question:
        case Threshold() | Subset():
            return replace(question, saw_missing=False)
        case IsMissing():
            return question
        case _:
            assert_never(question)
