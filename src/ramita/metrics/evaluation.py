"""The result of judging predictions. What few callers read is worked out when it is asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.files import FilePath
from ramita.messages import Message, Note, Spoken, multilingual
from ramita.metrics.figures.advice import Majority, always_guessing, majority_of, standing
from ramita.metrics.figures.areas import AUC
from ramita.metrics.figures.calibration import CalibrationBin
from ramita.metrics.figures.catalogue import CLASS_METRICS, metrics_for
from ramita.metrics.figures.counts import Evidence
from ramita.metrics.figures.decisions import Gain, NetBenefit, gains_of, net_benefits_of
from ramita.metrics.figures.estimate import Estimate
from ramita.metrics.figures.thresholds import OperatingPoint
from ramita.metrics.rival import Rivalry
from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.curve import Curve
from ramita.metrics.rows.pairs import Pairs
from ramita.table import Label


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Spoken):
    """Print it, or read its parts. `to_dict()` is what `ramita evaluate --json` prints."""

    evidence: Evidence
    unweighted: Pairs | None
    """The rows in each cell, if `evidence` holds their weights."""
    positive: Label | None
    metrics: dict[str, Estimate]
    """With more than two classes, precision, recall and F1 are macro averages."""
    recommended_metric: str
    recommendation: Message
    """Why that is the metric to trust."""
    notes: tuple[Note, ...] = ()
    class_bounds: Mapping[str, Floats] = field(default_factory=dict)
    """The intervals of `per_class`, where folds have widened them."""
    benefit_inflation: float = 1.0
    """A factor on the variance of `net_benefit`, under folds."""
    threshold: float | None = None
    """The score from which a row was called positive, if no predictions were given."""
    thresholds: tuple[OperatingPoint, ...] = ()
    """The best for other aims, chosen on these same rows."""
    lower_is_positive: bool = False
    against: Rivalry | None = None
    by: Mapping[str, "Evaluation"] = field(default_factory=dict)
    """The same for each group of rows."""
    by_column: str | None = None
    differences: tuple[Message, ...] = ()
    """Where the groups clearly differ, or that they don't."""

    @property
    def labels(self) -> tuple[Label, ...]:
        return tuple(self.evidence.labels)

    @property
    def rows(self) -> int:
        return int((self.unweighted or self.evidence.cells).amounts.sum())

    @property
    def majority(self) -> Majority:
        return majority_of(self.evidence)

    @cached_property
    @multilingual
    def advice(self) -> tuple[Message, ...]:
        return self.recommendation, standing(self.evidence, self.majority)

    @cached_property
    def confusion(self) -> NDArray[np.int64]:
        """Whole rows, by `[actual][predicted]`."""
        return (self.unweighted or self.evidence.cells).matrix().astype(np.int64)

    @cached_property
    def weighted(self) -> Floats:
        """The matrix that the figures come from: `confusion`, unless the rows have weights."""
        return self.evidence.cells.matrix()

    @property
    def costs(self) -> Floats | None:
        return self.evidence.costs

    @property
    def outcomes(self) -> dict[str, int] | None:
        """The rows that are TP, FP, FN and TN, for two classes."""
        if self.evidence.positive is None:
            return None
        order = 1 if self.evidence.positive else -1
        (tn, fp), (fn, tp) = self.confusion[::order, ::order].tolist()
        return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}

    @cached_property
    @multilingual
    def per_class(self) -> dict[Label, dict[str, Estimate]]:
        classes: list[dict[str, Estimate]] = [{} for _label in self.labels]
        for metric in CLASS_METRICS:
            estimates = metric.class_estimates(self.evidence, self.class_bounds.get(metric.key))
            for figures, estimate in zip(classes, estimates, strict=True):
                figures[metric.key] = estimate
        for at, own in self.evidence.ranking.by_class.items() if self.evidence.ranking else ():
            classes[at][AUC.key] = Estimate.within(own.auc, own.auc_bounds(self.evidence.worth))
        return dict(zip(self.labels, classes, strict=True))

    @property
    def weighted_average(self) -> dict[str, float | None]:
        """Each class counts by its rows. `None` where a class that has rows lacks the figure."""
        sizes = self.evidence.actual
        means = {
            metric.key: np.average(metric.values(self.evidence)[sizes > 0], None, sizes[sizes > 0])
            for metric in CLASS_METRICS
        }
        return {key: None if np.isnan(mean) else float(mean) for key, mean in means.items()}

    @cached_property
    @multilingual
    def baseline(self) -> dict[str, Estimate]:
        """The `metrics` of always guessing the commonest class."""
        guess, figures = always_guessing(self.evidence), {}
        for metric in metrics_for(guess):
            figure = metric.estimate(guess)
            if metric.of_scores and figure.value is not None:  # A yardstick, not a measurement.
                figure = Estimate(figure.value, figure.value, figure.value)
            figures[metric.key] = figure
        return figures

    @property
    def curve(self) -> Curve | None:
        """For the scores of two classes that both occur."""
        return self.evidence.ranking.curve if self.evidence.ranking else None

    @property
    def class_curves(self) -> dict[Label, Curve]:
        """For the scores of 3 to 50 classes: each against the rest."""
        by_class = self.evidence.ranking.by_class if self.evidence.ranking else {}
        return {self.labels[at]: own.curve for at, own in by_class.items() if own.curve}

    @cached_property
    def gains(self) -> tuple[Gain, ...]:
        return gains_of(self.curve, self.evidence.worth) if self.curve else ()

    @cached_property
    def calibration(self) -> tuple[CalibrationBin, ...]:
        """For the probabilities of two classes."""
        calibration = self.evidence.calibration
        return calibration.bins(self.evidence.worth) if calibration else ()

    @cached_property
    def net_benefit(self) -> tuple[NetBenefit, ...]:
        """For the probabilities of two classes that both occur."""
        if self.curve is None or not self.curve.are_probabilities:
            return ()
        return net_benefits_of(self.curve, self.evidence.worth / self.benefit_inflation)

    def to_dict(self) -> dict[str, Any]:
        confusion = {"labels": list(self.labels), "counts": self.confusion.tolist()}
        if self.unweighted:
            confusion["weighted"] = self.weighted.tolist()
        roc_of = {label: {"roc": _roc_points(each)} for label, each in self.class_curves.items()}
        sizes = self.confusion.sum(axis=1).tolist()
        result = {
            "rows": self.rows,
            "positive": self.positive,
            "confusion": confusion,
            "metrics": _figures(self.metrics),
            "per_class": [
                {"label": label, "rows": rows, **_figures(figures), **roc_of.get(label, {})}
                for (label, figures), rows in zip(self.per_class.items(), sizes, strict=True)
            ],
            "weighted_average": self.weighted_average,
            "baseline": _figures(self.baseline),
            "majority": self.majority.to_dict(),
            "recommended_metric": self.recommended_metric,
            "advice": [message.english for message in self.advice],
            "notes": [note.to_dict() for note in self.notes],
        }
        if self.threshold is not None:
            result["threshold"] = self.threshold
        where_they_apply = {
            "outcomes": self.outcomes,
            "roc": self.curve and _roc_points(self.curve),
            "lower_is_positive": self.lower_is_positive,
            "thresholds": {each.aim: each.to_dict() for each in self.thresholds},
            "gains": [dict(vars(each)) for each in self.gains],
            "calibration": [dict(vars(each)) for each in self.calibration],
            "net_benefit": [dict(vars(each)) for each in self.net_benefit],
            "against": self.against and self.against.to_dict(),
            "by": {group: each.to_dict() for group, each in self.by.items()},
            "differences": [message.english for message in self.differences],
        }
        return result | {key: part for key, part in where_they_apply.items() if part}

    @multilingual
    def to_text(
        self, *, transpose: bool = False, arithmetic: bool = False, full: bool = False
    ) -> str:
        """As `ramita evaluate` prints it, with the flags of these names."""
        from ramita.report.terminal.evaluation import evaluation_text

        return evaluation_text(self, transpose=transpose, arithmetic=arithmetic, full=full)

    @multilingual
    def to_html(self, path: FilePath, lang: str | None = None) -> None:
        """Write a report: one page that needs no network."""
        from ramita.report.html import write_report

        write_report(self, path, lang)

    def __repr__(self) -> str:
        return self.to_text()

    @multilingual
    def _repr_html_(self) -> str:
        from ramita.report.html import notebook_html

        return notebook_html(self)


def _figures(figures: dict[str, Estimate]) -> dict[str, Any]:
    return {key: estimate.to_dict() for key, estimate in figures.items()}


def _roc_points(curve: Curve) -> dict[str, list[float | None]]:
    curve = curve.thinned()
    fpr, tpr = curve.roc()
    return {
        "fpr": fpr.tolist(),
        "tpr": tpr.tolist(),
        "thresholds": [None, *curve.thresholds.tolist()],
    }
