"""The confusion matrix in the terminal, with its axes named."""

import numpy as np
from rich.cells import cell_len
from rich.console import Group, RenderableType

from ramita.messages import Message, _, number
from ramita.metrics import Evaluation
from ramita.metrics.figures.estimate import amount
from ramita.report.terminal.layout import grid, harmless, plain

_ROOM = 76
"""What a matrix may take of a line, so that it fits a terminal of 80 columns."""
_MOST_MISTAKES = 10


def confusion_table(evaluation: Evaluation, transpose: bool = False) -> RenderableType:
    """A matrix too wide for its labels numbers them; one too wide for that lists its mistakes."""
    if len(evaluation.labels) > _ROOM // 3:
        return _mistakes(evaluation)
    names = [harmless(label) for label in evaluation.labels]
    cells = _cells(evaluation)
    if transpose:
        cells = [list(column) for column in zip(*cells, strict=True)]
    corner = _("predicted ↓  actual →") if transpose else _("actual ↓  predicted →")
    numbers = [str(at + 1) for at in range(len(names))]
    numbered = [f"{at} {name}" for at, name in zip(numbers, names, strict=True)]
    for across, down in ((names, names), (numbers, numbered)):
        lines = [[corner, *across], *([name, *row] for name, row in zip(down, cells, strict=True))]
        width = sum(max(map(cell_len, column)) + 2 for column in zip(*lines, strict=True))
        if width <= _ROOM or len(names) <= 2:
            return grid(lines[0], lines[1:])
    return _mistakes(evaluation)


def _cells(evaluation: Evaluation) -> list[list[str]]:
    cells = [[_count_text(count) for count in row] for row in evaluation.weighted.tolist()]
    if len(cells) == 2 and evaluation.positive is not None:
        yes = evaluation.labels.index(evaluation.positive)
        no = 1 - yes
        names: dict[tuple[int, int], Message] = {
            (yes, yes): _("TP"),
            (no, yes): _("FP"),
            (yes, no): _("FN"),
            (no, no): _("TN"),
        }
        width = max(len(cell) for row in cells for cell in row)
        for (actual, predicted), name in names.items():
            cells[actual][predicted] = f"{name} {cells[actual][predicted]:>{width}}"
    return cells


def _count_text(count: float) -> str:
    return number(amount(count), ",")


def _mistakes(evaluation: Evaluation) -> RenderableType:
    matrix, labels = evaluation.weighted, evaluation.labels
    wrong = np.argwhere((matrix > 0) & ~np.eye(len(labels), dtype=bool))
    commonest = wrong[np.argsort(-matrix[*wrong.T], kind="stable")[:_MOST_MISTAKES]]
    rows = [
        [labels[actual], labels[predicted], _count_text(matrix[actual, predicted])]
        for actual, predicted in commonest.tolist()
    ]
    if not rows:
        return plain(_("Every row is predicted rightly."))
    return Group(
        plain(_("The matrix is too wide to show (JSON has it all). The commonest mistakes:")),
        grid([_("actual"), _("predicted"), _("rows")], rows, "llr"),
    )
