"""The threshold's slider: what each of its stops does to the held-out rows, already in words."""

import math
from dataclasses import dataclass

import numpy as np

from ramita.messages import _, number
from ramita.metrics import Evaluation, figure_text
from ramita.metrics.figures.thresholds import rates_of
from ramita.plot.charts.confusion import shades
from ramita.plot.colours import class_colours
from ramita.report.sentences.evaluation import threshold_sentence

_MOST_STOPS = 400


@dataclass(frozen=True)
class SliderStop:
    sentence: str
    counts: dict[str, str]
    colours: dict[str, str]
    rates: dict[str, str]
    roc: tuple[float, float]
    precision_recall: tuple[float, float] | None


@dataclass(frozen=True)
class Slider:
    stops: list[SliderStop]
    """From the threshold at which every row is positive to that at which none is."""
    own: SliderStop
    """The model's own answers, which may follow no one threshold."""
    start: int
    """The stop nearest to `own`."""

    def for_script(self) -> dict[str, object]:
        return {"stops": list(map(vars, self.stops)), "own": vars(self.own), "start": self.start}


def slider_for(evaluation: Evaluation) -> Slider | None:
    whole, label = evaluation.curve, str(evaluation.positive)
    if whole is None:
        return None
    curve = whole.thinned(_MOST_STOPS)
    stops = []
    for threshold, tp, fp in zip(curve.thresholds, curve.tp, curve.fp, strict=True):
        said = threshold_sentence(label, threshold, whole)
        stops.append(_stop(said, tp, fp, curve.positives - tp, curve.negatives - fp))
    never = threshold_sentence(label, None, whole)
    stops = [*reversed(stops), _stop(never, 0, 0, curve.positives, curve.negatives)]
    own = _own_stop(evaluation)
    start = min(range(len(stops)), key=lambda at: math.dist(stops[at].roc, own.roc))
    return Slider(stops, own, start)


def _own_stop(evaluation: Evaluation) -> SliderStop:
    order = 1 if evaluation.labels[1] == evaluation.positive else -1
    (tn, fp), (fn, tp) = evaluation.weighted[::order, ::order].tolist()
    return _stop(_("The model’s own answers"), tp, fp, fn, tn)


def _stop(sentence: str, tp: float, fp: float, fn: float, tn: float) -> SliderStop:
    rates = rates_of(tp, fp, fn, tn)
    recall, precision = round(rates["recall"] or 0, 4), rates["precision"]
    counts = {"tn": tn, "fp": fp, "fn": fn, "tp": tp}
    colours = shades(np.array([[tn, fp], [fn, tp]]), class_colours(2, positive=1))
    return SliderStop(
        sentence=sentence,
        counts=_count_texts(tp, fp, fn, tn),
        colours=dict(zip(counts, colours.flat, strict=True)),
        rates={metric: figure_text(metric, value) for metric, value in rates.items()},
        roc=(round(1 - (rates["specificity"] or 0), 4), recall),
        precision_recall=None if precision is None else (recall, round(precision, 4)),
    )


def _count_texts(tp: float, fp: float, fn: float, tn: float) -> dict[str, str]:
    """A mean over repeats is rounded so that each class keeps its rows. Small weights are not."""
    spec, counts = ".3g", {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    if min(tp + fn, fp + tn) >= 1:
        spec, counts = ",", {"tp": round(tp), "fp": round(fp)}
        counts |= {"fn": round(tp + fn) - counts["tp"], "tn": round(fp + tn) - counts["fp"]}
    return {outcome: number(count, spec) for outcome, count in counts.items()}
