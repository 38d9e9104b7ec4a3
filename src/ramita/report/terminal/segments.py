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
_RATE = 4
_IN_SHORT = (0, 1, 2, _RATE, 6, 7)
"""The columns that leave a rule room for two lines: all but the share and the interval."""


def segments_view(segments: Segments, most: int | None = None) -> RenderableType:
    """All of them or, in short, the main figures of the `most` with the highest rates."""
    headings: list[object] = [_("node"), _("rule"), *segment_headings(segments)]
    headings[_RATE] = f"% {segments.positive}"  # As beside the tree, where room is as scarce.
    categories = None if most is None else _MOST_CATEGORIES
    rows: list[list[object]] = [
        [
            each.leaf,
            all_text(each.conditions, categories) or each.rule,
            *segment_cells(each, with_interval=most is None),
        ]
        for each in segments.each[:most]
    ]
    if most is not None:
        headings, *rows = ([line[at] for at in _IN_SHORT] for line in (headings, *rows))
    table = grid(headings, rows, "rl")
    for column in (table.columns[0], *table.columns[2:]):  # So that only the rule gives way.
        column.no_wrap = True
    which = _("highest rate first")
    if len(rows) < len(segments):
        which = _("the {shown} with the highest rates, of {all:,}", shown=most, all=len(segments))
    remarks = prose(segments_source(segments), segments_key(segments) if most is None else None)
    return Group(titled(_("Segments:"), which), indented(table, remarks))
