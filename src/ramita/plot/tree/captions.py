"""A tree's words as a picture or a page sets them: `ramita.tree.wording`, typeset."""

import re
from typing import assert_never

from ramita.explain import Condition
from ramita.explain.conditions import each_text
from ramita.messages import _, ngettext
from ramita.table import ColumnSpec, Label
from ramita.tree import IsMissing, Question, Subset, Threshold, Tree
from ramita.tree.wording import (
    answer_text,
    asks_if_missing,
    labels_text,
    level_cut,
    question_text,
    yes_branch,
)

MOST_CATEGORIES = 40
_LONGEST_TARGET = 16
_CODE = re.compile(r"[\d|]+|yes|no|s[ií]|true|false", re.IGNORECASE)


def question_caption(question: Question, most: int | None = MOST_CATEGORIES) -> str:
    if named_branches(question):
        return question.column.name
    return _typeset(question_text(question, most), question.column)


def named_branches(question: Question) -> tuple[tuple[Label, ...], ...]:
    """The categories that each branch is called by; none, if the branches are yes and no.

    “smoker = no?”, answered “yes”, would be a riddle.
    """
    match question:
        case Subset(groups=groups) if level_cut(question) is None:
            return groups if len(groups) > 2 or all(len(group) == 1 for group in groups) else ()
        case Subset() | Threshold() | IsMissing():
            return ()
        case _:
            assert_never(question)


def answer_name(question: Question, branch: int, most: int | None = None) -> str:
    """What a branch answers to `question_caption`, with no word of missing values."""
    if (groups := named_branches(question)) and (group := groups[branch]):
        return labels_text(question.column, group, most)
    return answer_text(question, branch, most)


def condition_captions(conditions: tuple[Condition, ...], most: int) -> list[str]:
    pairs = zip(each_text(conditions, most), conditions, strict=True)
    return [_typeset(text, condition.column) for text, condition in pairs]


def answer_caption(question: Question, branch: int) -> str:
    """The answer, and whether missing values give it, unless the question has said so."""
    answer = answer_name(question, branch, MOST_CATEGORIES)
    if groups := named_branches(question):
        said = not groups[branch]
    else:
        said = branch == yes_branch(question) or asks_if_missing(question)
    if question.saw_missing and branch == question.missing_branch and not said:
        return _("{condition} or missing", condition=answer)
    return answer


def decision_caption(tree: Tree, node: int) -> str:
    """A class such as 1 or “yes” says little, and looks like a branch, without its column."""
    label = str(tree.classes[tree.decisions[node]])
    coded = all(_CODE.fullmatch(str(each)) for each in tree.classes)
    return f"{tree.target} = {label}" if coded and len(tree.target) <= _LONGEST_TARGET else label


def rows_caption(rows: int) -> str:
    return ngettext("{n:,} row", "{n:,} rows", rows)


def _typeset(text: str, column: ColumnSpec) -> str:
    """With ≤ for <=, unless that could be part of a name or a category."""
    if column.kind == "categorical" and not column.ordered:
        return text
    is_taken = any("=" in str(word) for word in (column.name, *column.categories))
    return text if is_taken else text.replace("<=", "≤").replace(">=", "≥")
