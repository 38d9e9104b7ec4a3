"""The metrics of how well scores order the rows: AUC and average precision."""

import math

from ramita.messages import Message, _
from ramita.metrics.figures.counts import Counts, Evidence
from ramita.metrics.figures.estimate import amount
from ramita.metrics.figures.metric import Metric
from ramita.metrics.figures.ranking import Ranking


def _ranking(counts: Counts) -> Ranking:
    assert counts.ranking is not None
    return counts.ranking


def _auc_arithmetic(evidence: Evidence) -> Message:
    auc, sizes = _ranking(evidence).auc, _ranking(evidence).sizes
    if evidence.positive is None:
        pairs = math.comb(len(sizes), 2)
        return _(
            "AUC (Hand and Till) = sum over the pairs of classes / pairs = {sum:.3f} / {pairs}",
            sum=auc * pairs,
            pairs=pairs,
        )
    return _(
        "AUC = pairs with the positive scored higher (ties count half) / pairs "
        "= {ordered} / {pairs}",
        ordered=amount(round(auc * sizes.prod(), 4)),
        pairs=amount(sizes.prod()),
    )


def _precision_arithmetic(evidence: Evidence) -> Message:
    mean, sizes = _ranking(evidence).average_precision, _ranking(evidence).sizes
    if evidence.positive is None:
        return _(
            "average precision = sum over the classes / classes = {sum:.3f} / {classes}",
            sum=mean * len(sizes),
            classes=len(sizes),
        )
    return _(
        "average precision = sum of the precision at each positive’s score / positives "
        "= {sum:.3f} / {positives}",
        sum=mean * sizes[0],
        positives=amount(sizes[0]),
    )


AUC = Metric(
    key="auc",
    name=lambda: _("AUC"),
    meaning=lambda label: _(
        "How well the scores tell classes apart: a half is chance, 1 is perfect."
    ),
    formula=lambda counts: _ranking(counts).auc,
    interval=lambda evidence: _ranking(evidence).auc_bounds(evidence.worth),
    arithmetic=_auc_arithmetic,
    needs="scores",
)

AVERAGE_PRECISION = Metric(
    key="average_precision",
    name=lambda: _("average precision"),
    meaning=lambda label: _("Precision, averaged over every level of recall."),
    formula=lambda counts: _ranking(counts).average_precision,
    interval=lambda evidence: _ranking(evidence).precision_bounds(evidence.worth),
    arithmetic=_precision_arithmetic,
    needs="scores",
)

METRICS = AUC, AVERAGE_PRECISION
