"""What `check` prints: the figures then and now, the columns, the leaves and the status."""

from rich.console import Group, RenderableType

from ramita.explain.conditions import all_text
from ramita.messages import _, number
from ramita.metrics import figure_text, interval_heading, interval_text
from ramita.report.sentences import check as said
from ramita.report.sentences.validation import metric_heading
from ramita.report.terminal.evaluation import groups_view
from ramita.report.terminal.layout import (
    as_text,
    grid,
    indented,
    note_lines,
    paragraphs,
    prose,
    titled,
)
from ramita.report.terminal.validation import verdict_view
from ramita.study.checking import Check

_MOST_LEAVES, _MOST_CATEGORIES = 10, 4


def check_text(check: Check) -> str:
    return as_text(paragraphs(note_lines(check.notes), check_view(check)))


def check_view(check: Check, *, full: bool = False) -> RenderableType:
    asks = check.tree.n_leaves > 1
    return paragraphs(
        titled(_("The new rows:"), said.rows_sentence(check)),
        _figures(check),
        groups_view(check.validation, full=full) if check.validation else None,
        _columns(check) if asks else None,
        _leaves(check, full) if asks else None,
        verdict_view(check.verdict),
    )


def _figures(check: Check) -> RenderableType | None:
    if check.validation is None:
        return None
    rows = [
        [
            metric_heading(check.validation, each.metric, gloss=True),
            figure_text(each.metric, each.then.value),
            figure_text(each.metric, each.now.value),
            "" if each.now.value is None else interval_text(each.metric, each.now),
            _("is worse") if each.fell else "",
        ]
        for each in check.figures
    ]
    table = grid(["", _("before"), _("now"), interval_heading(), ""], rows, "lrrrl")
    title = titled(_("The figures:"), said.then_sentence(check))
    return Group(title, indented(table, prose(*said.calibration_sentences(check))))


def _columns(check: Check) -> RenderableType:
    rows = [
        [each.column.name, number(each.shift.psi, ".2f"), said.column_remark(each)]
        for each in check.drift
    ]
    table = grid(["", _("PSI"), ""], rows, "lrl")
    return Group(titled(_("The columns:"), said.psi_sentence()), indented(table))


def _leaves(check: Check, full: bool) -> RenderableType:
    shown = said.main_leaves(check, None if full else _MOST_LEAVES)
    most = None if full else _MOST_CATEGORIES
    rows = [
        [each.leaf, all_text(each.conditions, most), *said.leaf_cells(check, each)]
        for each in shown
    ]
    table = grid([_("node"), _("rule"), *said.leaf_headings(check)], rows, "rl")
    for figures in table.columns[2:]:  # So that only the rule gives way.
        figures.width = max(len(str(c)) for c in [*figures.cells, *str(figures.header).split()])
    title = titled(_("The leaves:"), said.which_leaves(check, len(shown)))
    return Group(title, indented(table, prose(*said.leaf_sentences(check))))
