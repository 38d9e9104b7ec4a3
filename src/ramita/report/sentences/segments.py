"""The table of segments in words, alike in the terminal and on the page."""

from ramita.explain import Segment, Segments
from ramita.explain.wording import percent_text
from ramita.messages import Message, _, number
from ramita.metrics import interval_heading


def segments_source(segments: Segments) -> Message:
    if segments.held_out:
        return _("These rates are of rows that the tree did not learn from.")
    return _("These rates are of the training rows, so they flatter: expect less of the best ones.")


def segments_key(segments: Segments) -> Message:
    return _(
        "Lift is a segment’s rate over that of all the rows. Captured is the share of all the "
        "“{label}” rows in it and in those above it.",
        label=str(segments.positive),
    )


def segment_headings(segments: Segments) -> list[Message]:
    """Of `segment_cells`."""
    rate = _("rate of “{label}”", label=str(segments.positive))
    return [_("rows"), _("share"), rate, interval_heading(), _("lift"), _("captured")]


def segment_cells(segment: Segment, *, with_interval: bool = True) -> list[str]:
    interval = "–"
    if with_interval and segment.positive_share is not None:
        low, high = map(percent_text, segment.rate.interval)
        interval = _("{low} to {high}", low=low, high=high)
    return [
        number(segment.rows, ","),
        percent_text(segment.share),
        percent_text(segment.positive_share),
        interval,
        "–" if segment.lift is None else number(segment.lift, ".1f") + "×",
        percent_text(segment.captured),
    ]
