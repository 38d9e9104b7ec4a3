"""Questions and their branches in words, in the current language.

`most` shortens long lists of categories. A threshold is never shortened: the number that is
printed is the one that is used.
"""

import math
import re
from collections.abc import Sequence

from ramita.messages import _, number
from ramita.table import ColumnSpec, Label, Reading
from ramita.table.moments import as_datetime, iso_date, time_text
from ramita.tree.questions import IsMissing, Question, Subset, Threshold

_JUST_BELOW_ZERO = -1e-300
"""The nearest float is subnormal, which databases and spreadsheets refuse."""
_SHORT_DIGITS = 12


def value_text(column: ColumnSpec, value: Label) -> str:
    """A cell or a threshold: `0.0015`, `2024-03-01`, `15:30`, or a label as typed."""
    if column.kind == "categorical":
        is_pool = column.reading.pooled and value == column.categories[-1]
        return str(_("(other)") if is_pool else value)
    if column.kind == "date":
        if column.reading.zone:
            return f"{as_datetime(float(value)).isoformat(' ')} {column.reading.zone}"
        return iso_date(float(value))
    if column.reading.time:
        return time_text(float(value), in_full=_shows_seconds(column.reading))
    return number(float(value)).removesuffix(".0").removesuffix(",0")


def _shows_seconds(reading: Reading) -> bool:
    """Durations that were all typed as `39:30` may be minutes, which `39:30:00` would deny."""
    are_short = reading.forms and all(re.fullmatch(" *9+:99 *", form) for form in reading.forms)
    return reading.time == "duration" and not are_short


def just_below(bound: float) -> float:
    """The threshold of `x < bound`, which a person may ask in an outline."""
    return math.nextafter(bound, -math.inf) if bound else _JUST_BELOW_ZERO


def bound_text(column: ColumnSpec, threshold: float, branch: int = 0) -> tuple[str, str]:
    """The sign and the value that hold on a branch: `<=` and `30`, or `<` for one `just_below`."""
    above = 0.0 if threshold == _JUST_BELOW_ZERO else math.nextafter(threshold, math.inf)
    is_round = float(f"{above:.{_SHORT_DIGITS}g}") == above
    if is_round and threshold and just_below(above) == threshold:
        return ("<", ">=")[branch], value_text(column, above)
    return ("<=", ">")[branch], value_text(column, threshold)


def level_cut(question: Question) -> Label | None:
    """The `II` of `stage <= II`, if the question parts ordered levels into the low and the high."""
    if not isinstance(question, Subset) or not question.column.ordered or question.branches > 2:
        return None
    low, high = question.groups
    return low[-1] if low and high and low + high == question.column.categories else None


def levels_text(column: ColumnSpec, labels: Sequence[Label]) -> str | None:
    """`stage > II` or `I < stage <= III`, if the labels are several levels in a row."""
    levels = column.categories
    if not column.ordered or not 1 < len(labels) < len(levels):
        return None
    start = levels.index(labels[0])
    if tuple(labels) != levels[start : start + len(labels)]:
        return None
    if start + len(labels) == len(levels):
        return f"{column.name} > {levels[start - 1]}"
    up_to = f"{column.name} <= {labels[-1]}"
    return f"{levels[start - 1]} < {up_to}" if start else up_to


def labels_text(column: ColumnSpec, labels: Sequence[Label], most: int | None = None) -> str:
    """`a` alone, or `{a, b, c}`, or `{a, b, … 7 more}`."""
    texts = [value_text(column, label) for label in labels]
    if len(texts) == 1:
        return texts[0]
    words = [f'"{text}"' if ", " in text else text for text in texts]
    if most is not None and len(words) > most + 1:
        words[most:] = ["… " + _("{count:,} more", count=len(words) - most)]
    return "{" + ", ".join(words) + "}"


def question_text(question: Question, most: int | None = None) -> str:
    """`age <= 30`, `colour in {red, blue}`, `age is missing`; a multiway question is its column."""
    if question.branches > 2:
        return question.column.name
    return condition_text(question, yes_branch(question), most)


def yes_branch(question: Question) -> int:
    """The branch, of two, that says yes to `question_text`."""
    return question.missing_branch if asks_if_missing(question) else 0


def asks_if_missing(question: Question) -> bool:
    if isinstance(question, Subset):
        return question.branches == 2 and not all(question.groups)
    return isinstance(question, IsMissing)


def answer_text(question: Question, branch: int, most: int | None = None) -> str:
    """What a branch answers to `question_text`: yes, no, or a multiway question's category."""
    if not isinstance(question, Subset) or question.branches == 2:
        return _("yes") if branch == yes_branch(question) else _("no")
    group = question.groups[branch]
    if not group:
        return _("missing")
    return _or_missing(question, branch, labels_text(question.column, group, most))


def condition_text(question: Question, branch: int, most: int | None = None) -> str:
    """What is true of the rows that take a branch: `age > 30 or missing`."""
    name = question.column.name
    if isinstance(question, Threshold):
        sign, bound = bound_text(question.column, question.threshold, branch)
        return _or_missing(question, branch, f"{name} {sign} {bound}")
    if (level := level_cut(question)) is not None:
        return _or_missing(question, branch, f"{name} {'>' if branch else '<='} {level}")
    if isinstance(question, Subset) and question.groups[branch] and not _all_others(question):
        among = among_text(question.column, question.groups[branch], most)
        return _or_missing(question, branch, among)
    if branch == question.missing_branch:
        return _("{column} is missing", column=name)
    return _("{column} is not missing", column=name)


def among_text(column: ColumnSpec, labels: Sequence[Label], most: int | None = None) -> str:
    text = labels_text(column, labels, most)
    if len(labels) == 1:
        return f"{column.name} = {text}"
    return _("{column} in {categories}", column=column.name, categories=text)


def _all_others(question: Subset) -> bool:
    # "Is not missing" is true to the routing only if a new category goes the same way.
    return asks_if_missing(question) and question.other_branch != question.missing_branch


def _or_missing(question: Question, branch: int, condition: str) -> str:
    if question.saw_missing and question.missing_branch == branch:
        return _("{condition} or missing", condition=condition)
    return condition
