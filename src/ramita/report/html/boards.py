"""Worksheets as a page of their own, or in a notebook's cell."""

from collections.abc import Sequence

from ramita.explain import Midpoints, Walkthrough, Worksheet
from ramita.messages import _
from ramita.plot.charts.columns import threshold_chart
from ramita.plot.colours import class_colours
from ramita.report.charts import CaptionedChart
from ramita.report.html.rendering import render
from ramita.report.html.tree import picture_of
from ramita.report.sentences.worksheet import Board, general_formula, room_in


def boards_html(result: Worksheet | Walkthrough, *, in_notebook: bool = False) -> str:
    """A page is handed to others, so the questions that lost spell no rare category there."""
    sheets: Sequence[Worksheet]
    if isinstance(result, Walkthrough):
        sheets, room = result.steps, room_in(result)
        picture = picture_of(
            result.tree, linked=len(sheets) == result.tree.n_nodes and not in_notebook
        )
    else:
        sheets, room, picture = [result], None, None
    first = sheets[0]
    return render(
        "boards_notebook.html" if in_notebook else "boards.html",
        target=first.target,
        notes=result.notes,
        formula=general_formula(first.criterion),
        picture=picture,
        boards=[Board(sheet if in_notebook else sheet.discreet(), room) for sheet in sheets],
        linked=set() if in_notebook else {sheet.node for sheet in sheets},
        colours=class_colours(len(first.classes), first.positive),
        charts_of=lambda sheet: [_chart(each) for each in sheet.midpoints if len(each.thresholds)],
    )


def _chart(midpoints: Midpoints) -> CaptionedChart:
    title = _("Every midpoint of {name}", name=midpoints.spec.name)
    return CaptionedChart("midpoints", title, "", threshold_chart(midpoints))
