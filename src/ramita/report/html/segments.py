"""The table of segments for a page."""

from dataclasses import dataclass

from ramita.explain import Segments
from ramita.plot.tree import captions
from ramita.plot.tree.folding import MOST_LEAVES
from ramita.report.sentences.segments import (
    segment_cells,
    segment_headings,
    segments_key,
    segments_source,
)


@dataclass(frozen=True)
class SegmentRow:
    leaf: int
    conditions: list[str]
    answer: str
    rate: float
    cells: list[str]


@dataclass(frozen=True)
class SegmentTable:
    headings: list[str]
    rows: list[SegmentRow]
    """Of a large tree, those with the highest rates."""
    leaves: int
    source: str
    key: str


def segment_table_of(segments: Segments) -> SegmentTable:
    rows = [
        SegmentRow(
            each.leaf,
            captions.condition_captions(each.conditions, captions.MOST_CATEGORIES),
            str(each.prediction),
            each.rate.value or 0,
            segment_cells(each),
        )
        for each in segments.each[:MOST_LEAVES]
    ]
    headings = list[str](segment_headings(segments))
    return SegmentTable(
        headings, rows, len(segments), segments_source(segments), segments_key(segments)
    )
