"""What acting on a score would bring: gains, lift, calibration and the decision curve."""

from functools import partial

import numpy as np

from ramita.messages import _, number
from ramita.metrics import Evaluation, interval_heading
from ramita.plot.charts.kinds import Area, LineChart, Series, reference
from ramita.plot.charts.scales import Scale, linear_scale, percent_scale
from ramita.plot.colours import INTERVAL

_LEAST_THRESHOLDS = 10
_BELOW_ZERO = 0.2
"""How far the decision curve's axis goes below 0, as a share of its height above."""


def gains_chart(evaluation: Evaluation) -> LineChart:
    points = [(0, 0, 0, 0), *((g.share, g.captured, g.low, g.high) for g in evaluation.gains)]
    share, captured, low, high = np.array(points).T
    return LineChart(
        percent_scale(_("rows, best scores first")),
        percent_scale(_("“{label}” rows captured", label=str(evaluation.positive))),
        (Series(share, captured, _("model"), dots=3.5), reference([0, 1], [0, 1], _("chance"))),
        Area(share, low, high, INTERVAL, interval_heading()),
    )


def lift_chart(evaluation: Evaluation) -> LineChart:
    share, lift, low, high = np.array(
        [(g.share, g.lift, g.low, g.high) for g in evaluation.gains]
    ).T
    return LineChart(
        percent_scale(_("rows, best scores first")),
        linear_scale(_("lift"), [0, *(high / share)]),
        (Series(share, lift, _("model"), dots=3.5), reference([0, 1], [1, 1], _("chance"))),
        Area(share, low / share, high / share, INTERVAL, interval_heading()),
    )


def calibration_chart(evaluation: Evaluation) -> LineChart:
    bins = sorted((b.predicted, b.observed, b.low, b.high) for b in evaluation.calibration)
    predicted, observed, low, high = np.array(bins).T
    scale = partial(_shares_up_to, max(predicted.max(), high.max()))
    x = scale(_("probability given"))
    return LineChart(
        x,
        scale(_("rate of “{label}”", label=str(evaluation.positive))),
        (
            Series(predicted, observed, _("model"), dots=3.5),
            reference([0, x.high], [0, x.high], _("perfect")),
        ),
        Area(predicted, low, high, INTERVAL, interval_heading()),
    )


def decision_chart(evaluation: Evaluation) -> LineChart:
    """Vickers and Elkin's (2006). It ends soon after the last threshold at which acting pays."""
    points = np.array(
        [(p.threshold, p.model, p.all, p.low, p.high) for p in evaluation.net_benefit]
    )
    paying = points[points[:, 1:3].max(axis=1) > 0, 0]
    x = _shares_up_to(max(paying.max(initial=0), _LEAST_THRESHOLDS / 100), _("threshold"))
    threshold, model, everyone, low, high = points[points[:, 0] <= x.high].T
    top = max(high.max(), everyone.max(), 0.001)
    y = linear_scale(_("net benefit"), [-_BELOW_ZERO * top, top])
    model, everyone = (np.where(line < y.low, np.nan, line) for line in (model, everyone))
    return LineChart(
        x,
        y,
        (
            Series(threshold, model, _("model")),
            reference(threshold, everyone, _("act on all")),
            reference([0, x.high], [0, 0], _("act on none"), dashes=()),
        ),
        Area(threshold, low.clip(y.low), high.clip(y.low), INTERVAL, interval_heading()),
    )


def _shares_up_to(highest: float, name: str) -> Scale:
    """A rare class's probabilities would be lost in a corner of the whole range."""
    top = next((top for top in (0.04, 0.1, 0.2, 0.4, 0.6) if highest <= top), 1)
    spec = ".1%" if top == 0.1 else ".0%"
    return Scale(name, 0, top, tuple((top * at / 4, number(top * at / 4, spec)) for at in range(5)))
