"""Does a model generalise? Held-out figures for any classifier, and a verdict on them."""

from ramita.validation.curves import Point, ValidationCurve
from ramita.validation.estimators import validate
from ramita.validation.plan import Scheme
from ramita.validation.result import Validation
from ramita.validation.verdict import Verdict, judge

__all__ = ["Point", "Scheme", "Validation", "ValidationCurve", "Verdict", "judge", "validate"]
