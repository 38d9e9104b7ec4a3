"""What a score says besides its AUC, in the terminal: thresholds, gains, calibration, benefit."""

import math
from collections.abc import Iterator

import numpy as np
from rich.console import RenderableType

from ramita.messages import Message, _, number
from ramita.metrics import Curve, Evaluation, figure_text, interval_heading, metric_name
from ramita.report.sentences.evaluation import aim_name, cut_heading, score_text
from ramita.report.terminal.layout import grid, section

_MOST_ROC_POINTS = 12
_BENEFIT_THRESHOLDS = 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75


def threshold_section(evaluation: Evaluation) -> RenderableType | None:
    if not (thresholds := evaluation.thresholds):
        return None
    rows = [
        [
            aim_name(each),
            score_text(each.score, evaluation.curve),
            *(figure_text(key, rate) for key, rate in each.rates.items()),
        ]
        for each in thresholds
    ]
    headings = ["", cut_heading(evaluation), *map(metric_name, thresholds[0].rates)]
    title = _("Other thresholds, chosen on these same rows: expect less on new ones")
    return section(title, grid(headings, rows, "ll"))


def score_sections(evaluation: Evaluation) -> Iterator[RenderableType]:
    if evaluation.curve:
        yield _roc_section(evaluation.curve, cut_heading(evaluation))
        yield _gains_section(evaluation)
    if evaluation.calibration:
        yield _calibration_section(evaluation)
    if evaluation.net_benefit:
        yield _benefit_section(evaluation)


def _roc_section(whole: Curve, cut: Message) -> RenderableType:
    curve = whole.thinned(_MOST_ROC_POINTS)
    first = -math.inf if curve.lower_is_positive else math.inf
    points = zip(np.append(first, curve.thresholds), *curve.roc(), strict=True)
    rows = [[score_text(score, whole), _share(fpr), _share(tpr)] for score, fpr, tpr in points]
    title = _("ROC points")
    if curve is not whole:
        total = len(whole.thresholds) + 1
        title = _("ROC points ({shown} of {total:,})", shown=len(rows), total=total)
    return section(title, grid([cut, _("false positive rate"), metric_name("recall")], rows))


def _gains_section(evaluation: Evaluation) -> RenderableType:
    rows = [
        [
            number(gain.share, ".0%"),
            _share(gain.captured),
            _interval(gain.low, gain.high, ".1%"),
            number(gain.lift, ".2f"),
        ]
        for gain in evaluation.gains
    ]
    captured = _("share of “{label}” in them", label=str(evaluation.positive))
    headings = [_("top rows"), captured, interval_heading(), _("lift")]
    return section(_("Gains"), grid(headings, rows, "rrlr"))


def _calibration_section(evaluation: Evaluation) -> RenderableType:
    rows = [
        [
            number(each.rows, ","),
            _share(each.predicted),
            _share(each.observed),
            _interval(each.low, each.high, ".1%"),
        ]
        for each in evaluation.calibration
    ]
    headings = [_("rows"), _("mean probability"), _("observed"), interval_heading()]
    return section(_("Calibration"), grid(headings, rows, "rrrl"))


def _benefit_section(evaluation: Evaluation) -> RenderableType:
    rows = [
        [
            number(each.threshold, ".0%"),
            number(each.model, "z.3f"),
            _interval(each.low, each.high, "z.3f"),
            number(each.all, "z.3f"),
        ]
        for each in evaluation.net_benefit
        if each.threshold in _BENEFIT_THRESHOLDS
    ]
    headings = [_("threshold"), _("model"), interval_heading(), _("acting on every row")]
    return section(_("Net benefit (acting on no row gives 0)"), grid(headings, rows, "rrlr"))


def _share(share: float) -> str:
    return number(share, ".1%")


def _interval(low: float, high: float, spec: str) -> Message:
    return _("{low} to {high}", low=number(low, spec), high=number(high, spec))
