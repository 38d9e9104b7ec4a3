"""What validation found."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ramita.messages import Note, Spoken, multilingual
from ramita.metrics import Estimate, Evaluation
from ramita.validation.curves import ValidationCurve
from ramita.validation.plan import Scheme
from ramita.validation.standing import Circumstances
from ramita.validation.verdict import Verdict, judge


@dataclass(frozen=True, eq=False)
class Validation(Spoken):
    """A model's figures on rows that it hadn't seen, beside those on its own rows."""

    held_out: Evaluation
    train: Evaluation
    scheme: Scheme
    warnings: tuple[Note, ...] = ()
    """About the rows and folds, such as likely leaks."""
    aim: str | None = None
    """The metric that the model was told to do well at, if it wasn't left to accuracy."""
    size_curve: ValidationCurve | None = None
    circumstances: Circumstances = field(default_factory=Circumstances, repr=False)
    trace_learning: Callable[[], ValidationCurve] | None = field(default=None, repr=False)

    @property
    def metrics(self) -> Mapping[str, Estimate]:
        return self.held_out.metrics

    @property
    def baseline(self) -> Mapping[str, Estimate]:
        """The held-out figures of always guessing the commonest class."""
        return self.held_out.baseline

    @property
    def main_metric(self) -> str:
        return self.aim or self.held_out.recommended_metric

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self.warnings, *self.held_out.notes)

    @cached_property
    @multilingual
    def verdict(self) -> Verdict:
        return judge(self.train, self.held_out, self.aim, self.circumstances)

    @cached_property
    def learning_curve(self) -> ValidationCurve | None:
        """Worked out when first asked for: it takes about twice as long as the folds did."""
        return self.trace_learning() if self.trace_learning else None

    def to_dict(self, *, learning_curve: bool = False) -> dict[str, Any]:
        curves = {
            "size_curve": self.size_curve,
            "learning_curve": self.learning_curve if learning_curve else None,
        }
        return {
            **self.held_out.to_dict(),
            "notes": [note.to_dict() for note in self.notes],
            "train": {name: each.to_dict() for name, each in self.train.metrics.items()},
            "baseline": {name: each.to_dict() for name, each in self.baseline.items()},
            "scheme": self.scheme.to_dict(),
            "verdict": self.verdict.code,
            "verdict_reason": self.verdict.reason.english,
            "verdict_advice": self.verdict.advice.english,
            **{name: curve.to_dict() for name, curve in curves.items() if curve},
        }

    @multilingual
    def __str__(self) -> str:
        from ramita.report.terminal.validation import validation_text

        return validation_text(self)

    __repr__ = __str__

    @multilingual
    def _repr_html_(self) -> str:
        from ramita.report.html import notebook_html

        return notebook_html(self)
