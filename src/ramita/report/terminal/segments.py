"""The table of segments in the terminal."""

from rich.console import Group, RenderableType

from ramita.explain import Segments
from ramita.explain.conditions import all_text
from ramita.messages import _
from ramita.report.sentences.segments import (
    segment_cells,
    segment_headings,
    segments_key,
    segments_source,
)
from ramita.report.terminal.layout import grid, indented, prose, titled

_MOST_CATEGORIES = 4


def segments_view(segments: Segments, most: int | None = None) -> RenderableType:
    """All of them or, in short, the `most` with the highest rates."""
    shown = segments.each[:most]
    rows = [
        [
            each.leaf,
            each.rule if most is None else all_text(each.conditions, _MOST_CATEGORIES),
            *segment_cells(each),
        ]
        for each in shown
    ]
    which = _("highest rate first")
    if len(shown) < len(segments):
        which = _("the {shown} with the highest rates, of {all:,}", shown=most, all=len(segments))
    headings: list[str] = [_("node"), _("rule"), *segment_headings(segments)]
    headings[4] = f"% {segments.positive}"  # As beside the tree, where there is as little room.
    table = grid(headings, rows, "rl")
    for column in (table.columns[0], *table.columns[2:]):  # So that only the rule gives way.
        column.no_wrap = True
    remarks = prose(segments_source(segments), segments_key(segments) if most is None else None)
    return Group(titled(_("Segments:"), which), indented(table, remarks))
