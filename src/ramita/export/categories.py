"""The label that each stored cell stands for, whatever type a loader has given it.

`None` stands for a missing value. A cell that is in neither table is a new category.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ramita.export.expressions import PLAIN_NUMBER
from ramita.export.stored import had_blanks, unfaithful
from ramita.messages import _
from ramita.table import ColumnSpec, Label
from ramita.table.matching import label_key, matching_labels
from ramita.table.text.markers import IN_ANY_COLUMN

_TRUTH_AS_TEXT = (("false", "False", "0", "0.0"), ("true", "True", "1", "1.0"))
_TRUTH_WORDS = {"false": 0, "f": 0, "no": 0, "true": 1, "t": 1, "yes": 1}


def labels_by_text(column: ColumnSpec) -> dict[str, Label | None]:
    """The cells of the training file, and what each is as text once a loader has typed it."""
    reading = column.reading
    labels: dict[str, Label | None] = {str(label): label for label in _named(column)}
    blank = [""] if had_blanks(column) else []
    markers = dict.fromkeys((*reading.missing, *reading.markers, *blank))
    labels = labels | dict(reading.spellings) | {m: None for m in markers if m not in labels}
    retyped: dict[str, tuple[str, Label | None]] = {}
    for cell, label in labels.items():
        for text in _retyped(column, cell, label):
            first, first_label = retyped.setdefault(text, (cell, label))
            if first_label != label and reading.stored == "number":
                reason = _(
                    "a database or pandas would load “{first}” and “{second}” as one number",
                    first=first,
                    second=cell,
                )
                raise unfaithful(column, reason)
    return labels | {text: label for text, (_cell, label) in retyped.items() if text not in labels}


def labels_by_number(
    column: ColumnSpec, *, markers_are_null: bool
) -> dict[Label, Label | None] | None:
    """As `labels_by_text`, or `None` unless all the cells are numbers or truth values."""
    reading = column.reading
    if not _named(column) or any(isinstance(label, str) for label in _named(column)):
        return None
    labels: dict[Label, Label | None] = {label: label for label in _named(column)}
    cells = [cell for cell, _label in reading.spellings]
    cells += [] if markers_are_null else reading.markers
    if not all(map(_is_number, cells)):
        return None
    return labels | {_shortest(marker): None for marker in sorted(reading.missing_numbers)}


def are_doubles(numbers: Iterable[Label] | None) -> bool:
    """Whether float64 holds them all, as it doesn't the longest identifiers."""
    return numbers is not None and all(float(number) == number for number in numbers)


def usual_markers(column: ColumnSpec) -> dict[str, None]:
    """The texts that are missing in new rows, though the training file may not have had them."""
    markers = {""} if column.reading.stored is None else IN_ANY_COLUMN
    return dict.fromkeys(sorted(set(markers).difference(column.categories)))


def labels_by_key(column: ColumnSpec) -> dict[str, Label]:
    """The labels that a new row may spell in another case, or with other accents or spaces."""
    texts = map(str, column.categories)
    others = [text.upper() if text.islower() else f"{text.lower()} " for text in texts]
    matches = matching_labels(others, column.categories)
    uses = Counter(map(label_key, column.categories))
    return {key: label for label in matches.values() if uses[key := label_key(label)] == 1}


def _named(column: ColumnSpec) -> tuple[Label, ...]:
    """No cell spells the pool of rare categories, which goes the way of a new one."""
    return column.categories[:-1] if column.reading.pooled else column.categories


def _retyped(column: ColumnSpec, cell: str, label: Label | None) -> Iterator[str]:
    reading = column.reading
    if label is not None and _loads_as_truth(column):
        yield from _TRUTH_AS_TEXT[_TRUTH_WORDS[str(label).lower()]]
    is_numeric = reading.stored == "number" or not isinstance(label, str | bool | None)
    if is_numeric and _is_number(cell):
        is_whole = re.fullmatch(r"\s*[-+]?[0-9]+\s*", cell)
        number = int(cell) if is_whole else _shortest(float(cell))
        yield str(number)
        if float(number) == number:
            yield str(float(number))
    if reading.stored == "date" and re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        yield f"{cell} 00:00:00"


def _loads_as_truth(column: ColumnSpec) -> bool:
    """pandas makes booleans of TRUE and FALSE, and DuckDB also of yes and no."""
    words = [str(label).lower() for label in column.categories[:3]]
    is_loaded = column.reading.stored is not None or isinstance(column.categories[0], bool)
    return is_loaded and len(words) <= 2 and all(word in _TRUTH_WORDS for word in words)


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(PLAIN_NUMBER, cell.strip()))


def _shortest(number: float) -> float | int:
    return int(number) if number.is_integer() else number
