"""The page of a check."""

from dataclasses import dataclass, replace
from typing import Any

from ramita.files import FilePath, write_text
from ramita.messages import _, number
from ramita.messages.quoting import withholding_cells
from ramita.metrics import figure_text
from ramita.plot.tree import captions
from ramita.plot.tree.folding import MOST_LEAVES
from ramita.report.html.figures import FigureTable, figure_rows
from ramita.report.html.headlines import Headline, Tone
from ramita.report.html.pages import held_out_parts
from ramita.report.html.reading import table_facts
from ramita.report.html.rendering import render
from ramita.report.sentences import check as said
from ramita.study.checking import Check
from ramita.study.checking.changes import ColumnChange

_TONES: dict[str, Tone] = {"holds": "good", "degraded": "bad"}


@dataclass(frozen=True)
class ColumnBars:
    name: str
    psi: str
    remark: str
    is_open: bool
    bins: list[tuple[str, float, float]]
    """Each one's name, and its shares then and now."""

    @property
    def top(self) -> float:
        return max((max(then, now) for _name, then, now in self.bins), default=1)


def write_check(check: Check, path: FilePath) -> None:
    with withholding_cells():
        write_text(path, check_html(check))


def check_html(check: Check) -> str:
    return render("check.html", **check_values(check))


def check_values(check: Check) -> dict[str, Any]:
    status = check.verdict
    leaves = [
        (leaf, captions.condition_captions(leaf.conditions, captions.MOST_CATEGORIES))
        for leaf in said.main_leaves(check, MOST_LEAVES)
    ]
    return dict(
        check=check,
        said=said,
        headline=Headline(
            _TONES.get(status.code, "doubtful"), status.title, status.reason, status.advice
        ),
        notes=check.notes,
        reading=table_facts(check.table),
        **(held_out_parts(check.validation) if check.validation else {"slider": None}),
        figures=_figures(check),
        columns=[_bars(check, change) for change in check.drift],
        leaves=leaves,
    )


def _figures(check: Check) -> FigureTable | None:
    """The usual table, with the old figure marked where it marks that of guessing."""
    if check.validation is None:
        return None
    main, then = check.figures[0].metric, {each.metric: each.then.value for each in check.figures}
    rows = []
    for row in figure_rows(check.validation, aim=main, main=main).rows:
        if row.metric in then:
            has_scale = row.gauge is not None and row.metric != "cost"
            gauge = replace(row.gauge, guess=then[row.metric]) if row.gauge and has_scale else None
            rows.append(
                replace(row, gauge=gauge, beside=[figure_text(row.metric, then[row.metric])])
            )
    return FigureTable(_("now"), [_("before")], rows, marks_guess=True)


def _bars(check: Check, change: ColumnChange) -> ColumnBars:
    names = said.bin_names(check.tree, change, captions.MOST_CATEGORIES)
    bins = zip(names, change.shift.then.tolist(), change.shift.now.tolist(), strict=True)
    return ColumnBars(
        change.column.name,
        number(change.shift.psi, ".2f"),
        said.column_remark(change),
        change.is_clear,
        [(name, then, now) for name, then, now in bins if then or now],
    )
