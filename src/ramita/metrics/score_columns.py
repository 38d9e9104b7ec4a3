"""Which class each column of scores is for."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import Note, _, option
from ramita.metrics.rows.checks import Floats, numbers
from ramita.metrics.spelling import label_names
from ramita.table import Label, Table, label_key
from ramita.table.matching import matching_labels

_ROUNDING = 0.05
"""How far from 1 a row of rounded probabilities may add up to."""
_SCORE_WORDS = "p|pr|prob|proba|probs|probability|probabilidad|pred|score|class|clase|of|de"
_NAMED_SCORE = re.compile(
    rf"\.?(?:(?:{_SCORE_WORDS})[ _.:=(\[]+)+(.+?)[)\]]?|(.+?)(?:[ _.](?:{_SCORE_WORDS}))+"
    r"|p(0)",  # As H2O names it. Beyond 0, `p1` and `p2` may number two models.
    re.IGNORECASE,
)


def read_scores(y_score: Any, name: str, rows: int) -> tuple[Floats, list[str]]:
    """One score for each row, or a row of them; and the columns' names, empty if they have none."""
    if isinstance(y_score, Table):
        y_score = {column.name: column for column in y_score.columns}
    if isinstance(y_score, Mapping) and y_score:
        columns = [numbers(values, name, rows) for values in y_score.values()]
        return numbers(np.column_stack(columns), name, rows), list(map(str, y_score))
    names = getattr(y_score, "column_names", getattr(y_score, "columns", None))
    names = [getattr(y_score, "name", None)] if names is None else list(names)
    values = numbers(y_score, name, rows)
    if all(isinstance(each, str) and each for each in names):
        return values, names
    return values, [""] * (values.size // rows)


def class_named_by(name: str, labels: Sequence[Label]) -> int | None:
    """For a column called `cancer`, `p_cancer`, `prob_0`, `P(yes)` or `cancer score`."""
    match = _NAMED_SCORE.fullmatch(name)
    texts = [name, name.removeprefix("p_"), *filter(None, match.groups() if match else ())]
    found = matching_labels(texts, labels) if name else {}
    return next((list(labels).index(found[text]) for text in texts if text in found), None)


def column_order(names: Sequence[str], labels: Sequence[Label], *, labels_given: bool) -> list[int]:
    """The column of each label's scores: by the columns' names, else by position."""
    count = len(names)
    if count < 2:
        return list(range(count))
    if count != len(labels):
        raise RamitaError(
            _(
                "There are {count:,} columns of scores, but the classes are {labels}. Give a "
                "column for each class, or list the classes with {option}.",
                option=option("labels"),
                count=count,
                labels=label_names(labels),
            )
        )
    texts = {str(label): at for at, label in enumerate(labels)}
    owners = [_owner(name, texts) for name in names if name]
    if set(owners) == set(range(count)):
        return sorted(range(count), key=lambda column: owners[column] or 0)
    if owners and not labels_given:
        raise RamitaError(
            _(
                "Which class is each score for? Name the columns after the classes ({labels}), "
                "or list the classes in the columns’ order with {option}.",
                option=option("labels"),
                labels=label_names(labels),
            )
        )
    return list(range(count))


def note_sums(scores: Floats, notes: list[Note]) -> None:
    sums = scores.sum(axis=1)
    furthest = float(sums[np.argmax(np.abs(sums - 1))])
    if abs(furthest - 1) > _ROUNDING:
        message = _(
            "A row’s scores add up to {sum:.4g}, so they are not probabilities. "
            "AUC only uses their order.",
            sum=furthest,
        )
        notes.append(Note("scores_not_probabilities", message))
    elif abs(furthest - 1) > 1e-5:
        message = _(
            "A row’s scores add up to {sum:.6g}, not 1, probably by rounding. "
            "They are used as they are.",
            sum=furthest,
        )
        notes.append(Note("scores_rounded", message))


def _owner(name: str, texts: Mapping[str, int]) -> int | None:
    """The longest label that is the name, or else ends it, or else starts it."""
    for text in (name, name.removeprefix("p_")):
        if text in texts:
            return texts[text]
    key, keys = label_key(name), [label_key(text) for text in texts]
    for fits in (key.endswith, key.startswith):
        if found := [each for each in keys if fits(each)]:
            return keys.index(max(found, key=len))
    return None
