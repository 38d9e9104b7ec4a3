"""How a tree was made: the options in force, with each "auto" resolved."""

from dataclasses import dataclass
from typing import Literal

from ramita.table import Label
from ramita.tree.criteria import Criterion


@dataclass(frozen=True)
class Method:
    criterion: Criterion = "gini"
    search: Literal["auto", "greedy", "lookahead", "optimal"] = "greedy"
    """Anything but "greedy" may ask a question that is not the best at first sight."""
    teacher: bool = False
    """Whether synthetic rows, labelled by larger models, had a part in choosing the questions."""
    branching: Literal["binary", "multiway"] = "binary"
    prune: Literal["cv", "none", "ccp_alpha"] = "none"
    metric: Literal["accuracy", "balanced_accuracy", "f1", "auc", "cost"] = "accuracy"
    positive: Label | None = None
    costs: tuple[tuple[Label, Label, float], ...] = ()
    """(actual, predicted, cost), as given. Other errors cost 1."""
    min_recall: float | None = None
    threshold: float | None = None
    """If set, a leaf gives the positive class just when that class's probability reaches this."""
    class_weight: tuple[float, ...] | None = None
    """One for each class."""
    min_samples_leaf: int = 1
    proved_optimal: bool | None = None
    """None unless the search was "optimal"."""
    lower_bound: float | None = None
    """No tree within the optimal search's limits has a lower training loss."""
