"""What `compare` prints: a row for each model, and whether the tree is clearly behind."""

from rich.console import Group, RenderableType

from ramita.messages import _
from ramita.metrics import figure_text, interval_heading, interval_text
from ramita.report.sentences.comparison import conclusion, figures_beside, legend, model_name
from ramita.report.sentences.validation import glossed_name
from ramita.report.terminal.layout import (
    as_text,
    grid,
    indented,
    note_lines,
    paragraphs,
    plain,
    prose,
    titled,
)
from ramita.study import Comparison


def comparison_text(comparison: Comparison) -> str:
    return as_text(paragraphs(note_lines(comparison.notes), comparison_view(comparison)))


def comparison_view(comparison: Comparison) -> RenderableType:
    """All but the notes."""
    title = titled(_("On unseen rows:"), comparison.scheme.description)
    table = Group(title, indented(_table(comparison), prose(*legend(comparison))))
    return paragraphs(table, titled(*conclusion(comparison)))


def _table(comparison: Comparison) -> RenderableType:
    lead = comparison.metric
    headings, beside = figures_beside(comparison, glossed_name)
    rows = []
    for name, model in comparison.models.items():
        estimate = model.metrics[lead]
        figures = figure_text(lead, estimate.value), interval_text(lead, estimate), *beside[name]
        cells = model_name(comparison, name), *figures
        rows.append([plain(cell, "bold" if name == "tree" else "") for cell in cells])
    return grid(["", glossed_name(lead), interval_heading(), *headings], rows)
