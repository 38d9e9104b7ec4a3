"""The smallest decision tree that predicts a table well, and an honest verdict on it.

study = ramita.learn("penguins.csv", target="species")
print(study.tree)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ramita.lazy import loader
from ramita.version import __version__ as __version__

if TYPE_CHECKING:
    from ramita import explain as explain
    from ramita import export as export
    from ramita import metrics as metrics
    from ramita import plot as plot
    from ramita.errors import RamitaError as RamitaError
    from ramita.estimator import TreeClassifier as TreeClassifier
    from ramita.explain import split_impurity as split_impurity
    from ramita.messages import language as language
    from ramita.metrics import evaluate as evaluate
    from ramita.read import read_table as read_table
    from ramita.study import compare as compare
    from ramita.study import learn as learn
    from ramita.study.checking import check as check
    from ramita.study.evaluating import evaluate_table as evaluate_table
    from ramita.study.splits import rank_splits as rank_splits
    from ramita.table import Table as Table
    from ramita.tree import Tree as Tree
    from ramita.tree import load as load
    from ramita.validation import validate as validate

# Names load on first use, so that `import ramita` costs nothing and predicting never waits for
# scikit-learn.
_HOMES = {
    "RamitaError": "errors",
    "Table": "table",
    "Tree": "tree",
    "TreeClassifier": "estimator",
    "check": "study.checking",
    "compare": "study",
    "evaluate": "metrics",
    "evaluate_table": "study.evaluating",
    "language": "messages",
    "learn": "study",
    "load": "tree",
    "rank_splits": "study.splits",
    "read_table": "read",
    "split_impurity": "explain",
    "validate": "validation",
}
_MODULES = ("explain", "export", "metrics", "plot")
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name in _MODULES:
        return import_module(f"ramita.{name}")
    return loader(__name__, _HOMES)(name)


def __dir__() -> list[str]:
    return [*_HOMES, *_MODULES, "__version__"]
