"""The verdict that a page opens with."""

from dataclasses import dataclass
from typing import Literal

from ramita.messages import _
from ramita.metrics import Evaluation, figure_text, interval_text, metric_name
from ramita.report.sentences.comparison import conclusion, may_be_behind
from ramita.study import Comparison
from ramita.validation import Validation
from ramita.validation.standing import beats_chance

Tone = Literal["good", "doubtful", "bad"]
_TONES: dict[str, Tone] = {"generalises": "good", "overfits": "bad", "shifted": "bad"}


@dataclass(frozen=True)
class Headline:
    tone: Tone
    title: str
    reason: str
    advice: str | None = None


def of_validation(validation: Validation) -> Headline:
    verdict = validation.verdict
    tone = _TONES.get(verdict.code, "doubtful")
    return Headline(tone, verdict.title, verdict.reason, verdict.advice)


def of_comparison(comparison: Comparison) -> Headline:
    behind = comparison.clearly_behind or may_be_behind(comparison)
    return Headline("doubtful" if behind else "good", *conclusion(comparison))


def of_evaluation(evaluation: Evaluation) -> Headline:
    """With no training figures to hand, all that can be judged is whether it beats chance."""
    metric = evaluation.recommended_metric
    if evaluation.metrics[metric].value is None:
        metric = "accuracy"
    reason = _(
        "Its {metric} is {value}. On new rows like these, expect {interval}.",
        metric=metric_name(metric),
        value=figure_text(metric, evaluation.metrics[metric].value),
        interval=interval_text(metric, evaluation.metrics[metric]),
    )
    standing = evaluation.advice[-1]
    if beats_chance(evaluation):
        return Headline("good", _("The model does better than chance."), reason, standing)
    return Headline("doubtful", _("The model is not clearly better than chance."), reason, standing)
