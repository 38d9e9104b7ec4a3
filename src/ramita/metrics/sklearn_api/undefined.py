"""scikit-learn's rule for a figure that has no value: put another in its place, and warn."""

import math
import sys
import warnings
from pathlib import Path
from typing import Literal

import numpy as np

from ramita.metrics.rows.checks import Floats, require_choice

ZeroDivision = Literal["warn"] | float


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Blame the first line outside this folder."""
    frame, level = sys._getframe(), 1
    while frame.f_back and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        frame, level = frame.f_back, level + 1
    warnings.warn(str(message), category, stacklevel=level)


def warn_undefined(message: str) -> None:
    """A program that filters scikit-learn's UndefinedMetricWarning has loaded it, and gets it."""
    warn(
        message,
        getattr(sys.modules.get("sklearn.exceptions"), "UndefinedMetricWarning", UserWarning),
    )


def stand_in(zero_division: ZeroDivision) -> float:
    if not (isinstance(zero_division, float | np.floating) and math.isnan(zero_division)):
        require_choice("zero_division", zero_division, ("warn", 0, 1, math.nan))
    return 0.0 if zero_division == "warn" else float(zero_division)


def divided(above: Floats, below: Floats, otherwise: float) -> Floats:
    quotient: Floats = np.divide(
        above, below, out=np.full(above.shape, otherwise), where=below != 0
    )
    return quotient
