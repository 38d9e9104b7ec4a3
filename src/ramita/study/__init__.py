"""The jobs, whole: from a table and a target to a tree and its verdict, or to a comparison."""

from typing import TYPE_CHECKING

from ramita.lazy import loader

if TYPE_CHECKING:
    from ramita.study.comparing import compare as compare
    from ramita.study.learning import learn as learn
    from ramita.study.result import Comparison as Comparison
    from ramita.study.result import DataSummary as DataSummary
    from ramita.study.result import Study as Study

_HOMES = {
    "Comparison": "result",
    "DataSummary": "result",
    "Study": "result",
    "compare": "comparing",
    "learn": "learning",
}
__all__ = list(_HOMES)
__getattr__ = loader(__name__, _HOMES)
__dir__ = __all__.copy
