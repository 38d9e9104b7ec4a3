"""The finished tree: its questions, how rows go through it, and how it is saved."""

from ramita.tree.constraints import Constraints
from ramita.tree.criteria import Criterion, impurity
from ramita.tree.method import Method
from ramita.tree.provenance import Provenance
from ramita.tree.questions import IsMissing, Question, Subset, Threshold
from ramita.tree.shape import QuestionKind, Shape
from ramita.tree.storage import load
from ramita.tree.tally import Tally
from ramita.tree.tree import Tree

__all__ = [
    "Constraints",
    "Criterion",
    "IsMissing",
    "Method",
    "Provenance",
    "Question",
    "QuestionKind",
    "Shape",
    "Subset",
    "Tally",
    "Threshold",
    "Tree",
    "impurity",
    "load",
]
