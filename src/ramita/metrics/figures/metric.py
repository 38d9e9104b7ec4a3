"""A metric as one record. `evaluate`, the folds, thresholds and the tree's aims all read it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, assert_never

import numpy as np

from ramita.messages import Message, _, listed
from ramita.metrics.figures.counts import Counts, Evidence
from ramita.metrics.figures.estimate import Estimate
from ramita.metrics.figures.intervals import Bounds, Interval, mean_interval
from ramita.metrics.rows.checks import Floats

Needs = Literal["answers", "two classes", "costs", "scores", "probabilities"]


def only_one_class(evidence: Evidence) -> Message:
    label = evidence.labels[int(np.argmax(evidence.actual))]
    return _("there is only one class: every row is actually “{label}”", label=str(label))


@dataclass(frozen=True, kw_only=True)
class Metric:
    """Its words are functions, so that they come in the language of the moment."""

    key: str
    name: Callable[[], Message]
    meaning: Callable[[str | None], Message]
    """In a line, given the positive class if there is one."""
    formula: Callable[[Counts], Floats | float]
    """Not finite where the metric is undefined."""
    interval: Callable[[Evidence], Bounds | Interval]
    arithmetic: Callable[[Evidence], Message | None]
    why_undefined: Callable[[Evidence], Message] = only_one_class
    class_rows: Callable[[Counts], Floats] | None = None
    """If `formula` and `interval` give each class a figure: the rows that each rests on."""
    needs: Needs = "answers"
    direction: Literal[1, 0, -1] = 1
    """Whether more is better (1) or worse (-1), or the best lies in between (0)."""
    format: Literal["percent", "decimal", "ratio", "amount"] = "decimal"
    limits: Interval | Callable[[Evidence], Interval] = (0.0, 1.0)
    """The least and the most that it can be."""
    fold_inflation: float = 1.0
    """A further factor on its variance under folds, if it swings with a model's extreme leaves."""
    is_usual: bool = True
    """Whether a short display shows it."""

    @property
    def of_scores(self) -> bool:
        return self.needs in ("scores", "probabilities")

    def applies_to(self, counts: Counts) -> bool:
        match self.needs:
            case "answers":
                return True
            case "two classes":
                return np.size(counts.actual, axis=-1) == 2
            case "costs":
                return counts.spent is not None
            case "scores":
                return counts.ranking is not None
            case "probabilities":
                return counts.calibration is not None
        assert_never(self.needs)

    @np.errstate(divide="ignore", invalid="ignore")
    def values(self, counts: Counts) -> Floats:
        """What `formula` gives, with NaN where it is undefined."""
        values = self.formula(counts)
        return np.where(np.isfinite(values), values, np.nan)

    def value(self, counts: Counts) -> Floats:
        """One for each model: of a figure by class, the positive one's or else the mean."""
        values = self.values(counts)
        if self.class_rows is None:
            return values
        return mean_of_defined(values) if counts.positive is None else values[..., counts.positive]

    @np.errstate(divide="ignore", invalid="ignore")
    def bounds(self, evidence: Evidence) -> Floats:
        return np.array(self.interval(evidence))

    def estimate(self, evidence: Evidence) -> Estimate:
        if self.class_rows is not None and evidence.positive is None:
            return self.macro_average(evidence)
        if np.isnan(value := self.value(evidence)):
            return Estimate.undefined(self.why_undefined(evidence))
        bounds = self.bounds(evidence)
        low, high = bounds if self.class_rows is None else bounds[:, evidence.positive]
        limits = self.limits(evidence) if callable(self.limits) else self.limits
        return Estimate.within(float(value), (low, high), self.arithmetic(evidence), limits)

    def class_estimates(self, evidence: Evidence, bounds: Floats | None) -> Iterator[Estimate]:
        """With these `bounds` in place of their own, if given."""
        lows, highs = (self.bounds(evidence) if bounds is None else bounds).tolist()
        counts = np.array([evidence.hits, evidence.actual, evidence.predicted]).T.tolist()
        made: dict[tuple[float, ...], Estimate] = {}  # Many small classes have the same counts.
        for at, value in enumerate(self.values(evidence).tolist()):
            if math.isnan(value):
                yield Estimate.undefined(self.why_undefined(replace(evidence, positive=at)))
                continue
            if (key := (*counts[at], lows[at], highs[at])) not in made:
                arithmetic = self.arithmetic(replace(evidence, positive=at))
                made[key] = Estimate.within(value, (lows[at], highs[at]), arithmetic)
            yield made[key]

    def macro_average(self, evidence: Evidence) -> Estimate:
        """Over the classes that have the figure, which must include all those that have rows."""
        assert self.class_rows is not None
        values = self.values(evidence)
        known = ~np.isnan(values)
        if len(missed := np.flatnonzero((evidence.actual > 0) & ~known)):
            names = listed((evidence.labels[at] for at in missed.tolist()), most=3)
            return Estimate.undefined(_("never predicted: {labels}", labels=names))
        values, rows = values[known], self.class_rows(evidence)[known] * evidence.worth
        sums = _(
            "{metric} = sum over the classes / classes = {sum:.3f} / {classes}",
            metric=self.name(),
            sum=values.sum(),
            classes=len(values),
        )
        interval = mean_interval(values, self.bounds(evidence)[:, known], rows)
        return Estimate.within(values.mean(), interval, sums)

    def text(self, value: float | None) -> Message:
        """A value as it is written everywhere."""
        if value is None:
            return _("undefined")
        if self.format == "percent":
            return _("{share:.1%}", share=value)
        if abs(value) >= 100 or (self.format == "amount" and value == int(value)):
            return _("{amount:,.0f}", amount=value)
        if self.format == "amount":
            return _("{amount:.1f}", amount=value)
        return _("{score:.3f}", score=round(value, 3) or 0.0)  # Never “-0.000”.


@np.errstate(invalid="ignore")
def mean_of_defined(values: Floats) -> Floats:
    """Along the last axis, leaving NaN out."""
    known = ~np.isnan(values)
    return np.asarray(np.where(known, values, 0).sum(axis=-1) / known.sum(axis=-1))
