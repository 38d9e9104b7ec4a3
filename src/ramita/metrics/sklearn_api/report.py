"""`classification_report`. Programs parse it, so it is the same in every language."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.metrics.rows.pairs import count_pairs
from ramita.metrics.sklearn_api.precision_recall import ALL, scores_of
from ramita.metrics.sklearn_api.undefined import ZeroDivision, warn

_HEADINGS = "precision", "recall", "f1-score", "support"
Line = tuple[str, Sequence[Any]]


def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    target_names: Sequence[str] | None = None,
    sample_weight: ArrayLike | None = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: ZeroDivision = "warn",
) -> Any:
    """Each label's precision, recall, F1 and rows, then their averages: as text, or as a dict."""
    pairs = count_pairs(y_true, y_pred, sample_weight)
    shown = pairs.chosen(labels)
    names = list(map(str, shown)) if target_names is None else list(target_names)
    if len(names) != len(shown):
        message = _(
            "There are {labels:,} labels and {names:,} target_names.",
            labels=len(shown),
            names=len(names),
        )
        if labels is None:
            raise RamitaError(message)
        warn(message)
    margins = pairs.margins(shown)
    support = margins[1].astype(int if sample_weight is None else float)
    figures = zip(*scores_of(margins, None, zero_division, ALL), support, strict=True)
    classes: list[Line] = list(zip(names, figures, strict=False))
    averages: list[Line] = [
        (f"{average} avg", [*scores_of(margins, average, zero_division, ()), support.sum()])
        for average in ("micro", "macro", "weighted")
    ]
    if set(shown) >= set(pairs.labels):
        averages[0] = "accuracy", [None, None, *averages[0][1][2:]]
    return _as_dict([*classes, *averages]) if output_dict else _as_text(classes, averages, digits)


def _as_dict(lines: Sequence[Line]) -> dict[str, Any]:
    return {
        name: cells[2] if cells[0] is None else dict(zip(_HEADINGS, map(float, cells), strict=True))
        for name, cells in lines
    }


def _as_text(classes: Sequence[Line], averages: Sequence[Line], digits: int) -> str:
    width = max(digits, *(len(name) for name, _cells in (*classes, *averages)))

    def line(name: str, cells: Sequence[object]) -> str:
        return f"{name:>{width}} " + "".join(f" {cell:>9}" for cell in cells) + "\n"

    def block(lines: Sequence[Line]) -> str:
        return "".join(
            line(name, [*("" if x is None else f"{x:.{digits}f}" for x in cells[:3]), cells[3]])
            for name, cells in lines
        )

    return "\n".join([line("", _HEADINGS), block(classes), block(averages)])
