"""The parameters of `TreeClassifier`, which are also keywords of `learn` and flags of the command.

These classes are not frozen, and check nothing when made, because `TreeClassifier` inherits them
and scikit-learn sets its parameters one by one.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ramita.errors import RamitaError
from ramita.messages import _, listed, option
from ramita.options import values
from ramita.options.declaration import changed, check, declare
from ramita.options.steering import SteeringOptions
from ramita.options.values import Label

TEXTBOOKS: dict[str, dict[str, Any]] = {
    "cart": {"criterion": "gini", "branching": "binary", "search": "greedy", "prune": "none"},
    "id3": {"criterion": "entropy", "branching": "multiway", "search": "greedy", "prune": "none"},
}
"""What each stands for: Breiman, Friedman, Olshen and Stone (1984), and Quinlan (1986)."""
_NOT_IN_TEXTBOOKS = (
    *("ccp_alpha", "parsimony", "costs", "min_recall", "threshold"),
    *("step", "increasing", "decreasing", "column_costs"),
)


@dataclass(kw_only=True, eq=False, repr=False)
class AimOptions:
    """What counts as doing well. `problem/` settles them, and nothing else reads them."""

    positive: Label | Iterable[Label] | None = declare(
        None,
        values.labels(),
        _("The class to find. Several, as in 1,2,3,4, are set together against the rest."),
        section="everyday",
    )
    metric: Literal["auto", "accuracy", "balanced_accuracy", "f1", "auc"] = declare(
        "auto",
        values.one_of("auto", "accuracy", "balanced_accuracy", "f1", "auc"),
        _(
            "The metric that the tree is made for. Default: both right answers and good "
            "probabilities."
        ),
        section="everyday",
    )
    costs: Mapping[tuple[Label, Label], float] | None = declare(
        None,
        values.error_costs(),
        _("What it costs to call one class another; other errors cost 1. A gain is negative."),
        section="everyday",
    )
    min_recall: float | None = declare(
        None,
        values.share(),
        _("The recall to reach: the share of the positive class to catch, such as 0.9."),
        section="everyday",
    )
    threshold: float | None = declare(
        None,
        values.share(),
        _("The probability from which a leaf gives the positive class."),
        section="everyday",
    )
    class_weight: Literal["balanced"] | Mapping[Label, float] | None = declare(
        None,
        values.class_weights(),
        _("How much a class's rows count, or “balanced” to even out the classes."),
    )


@dataclass(kw_only=True, eq=False, repr=False)
class Limits:
    """The options of growth that need no resolving. A `Recipe` has them as they are."""

    leaves: int | None = declare(
        None,
        values.whole(1),
        _("Give the tree that the table “Other sizes” lists for at most N leaves."),
        section="everyday",
    )
    max_leaf_nodes: int | None = declare(
        None, values.whole(2), _("The most leaves that the tree may have."), section="everyday"
    )
    max_depth: int | None = declare(
        None, values.whole(1), _("The most questions that a row may be asked.")
    )
    min_samples_leaf: int | float = declare(
        1, values.rows_or_share(1), _("The fewest rows in a leaf: a count, or a share.")
    )
    min_samples_split: int | float = declare(
        2, values.rows_or_share(2), _("The fewest rows to ask a question of.")
    )
    min_weight_fraction_leaf: float = declare(
        0.0,
        values.amount(_("from 0 to 0.5"), lambda share: 0 <= share <= 0.5),
        _("The least share of all the weight in a leaf."),
    )
    min_impurity_decrease: float = declare(
        0.0, values.amount(), _("The least gain that a question must have.")
    )
    ccp_alpha: float | None = declare(
        None,
        values.amount(),
        _("Prune by cost-complexity with this alpha, in place of choosing one."),
    )
    time_limit: float | None = declare(
        None,
        values.amount(),
        _("Seconds for the optimal search. The folds take as long again."),
        on_cluster=False,
    )
    leaf_cost: float = declare(
        0.0,
        values.amount(),
        _("For the lookahead and optimal searches: how many errors one more leaf must save."),
        on_cluster=False,
    )
    random_state: int | None = declare(
        0, values.whole(0, or_none=True), _("The seed for every shuffle. Default: 0.")
    )
    n_jobs: int | None = declare(
        None,
        values.threads(),
        _("How many threads to use. Default: one for each core."),
        on_cluster=False,
        in_provenance=False,
    )


@dataclass(kw_only=True, eq=False, repr=False)
class TreeOptions(Limits, SteeringOptions, AimOptions):
    """With those that `recipe_for` resolves."""

    textbook: Literal["cart", "id3"] | None = declare(
        None,
        values.one_of("cart", "id3"),
        _(
            "The unpruned tree of the books. cart: Gini and two branches. id3: entropy and a "
            "branch for each category."
        ),
        section="everyday",
    )
    parsimony: Literal["auto"] | float = declare(
        "auto",
        values.amount(),
        _("How much more a larger tree must score to be preferred; 0 asks for the best score."),
    )
    prune: Literal["auto", "cv", "none"] = declare(
        "auto",
        values.one_of("auto", "cv", "none"),
        _(
            "How the size is chosen: cv is by cross-validation; none keeps every question that "
            "helps."
        ),
    )
    search: Literal["auto", "greedy", "lookahead", "optimal"] = declare(
        "auto",
        values.one_of("auto", "greedy", "lookahead", "optimal"),
        _(
            "How the tree is found. greedy takes the best question at each node; lookahead and "
            "optimal try whole subtrees, and take longer."
        ),
    )
    criterion: Literal["auto", "gini", "entropy", "log_loss", "gain_ratio", "purity"] = declare(
        "auto",
        values.one_of("auto", "gini", "entropy", "log_loss", "gain_ratio", "purity"),
        _("How impurity is measured. log_loss is another name for entropy."),
    )
    branching: Literal["auto", "binary", "multiway"] = declare(
        "auto",
        values.one_of("auto", "binary", "multiway"),
        _("With multiway, each category has its own branch."),
    )
    # Its flag is among those for reading a file.
    categorical: Sequence[str | int] | None = declare(
        None,
        values.columns(),
        _("Names or positions of numeric columns that are really codes."),
        section=None,
    )


def check_tree_options(options: TreeOptions) -> None:
    """Each alone, and then those that rule each other out."""
    check(options)
    if options.textbook is not None:
        _check_textbook(options, options.textbook)
    if options.time_limit is not None and options.search != "optimal":
        use = option("search", "optimal")
        raise RamitaError(_("{name} is only for {use}.", name=option("time_limit"), use=use))
    if options.leaf_cost and options.search not in ("lookahead", "optimal"):
        raise RamitaError(
            _("{name} is only for the lookahead and optimal searches.", name=option("leaf_cost"))
        )
    if options.costs and options.metric != "auto":
        raise _not_both("costs", "metric")
    if options.threshold is not None and options.min_recall is not None:
        raise _not_both("threshold", "min_recall")
    if options.start is not None and options.first is not None:
        raise RamitaError(
            _(
                "Give {start} or {first}, not both: an outline has its own first question.",
                start=option("start"),
                first=option("first"),
            )
        )
    if options.search in ("lookahead", "optimal"):
        for name in ("start", "first", "increasing", "decreasing", "column_costs"):
            if getattr(options, name):
                raise RamitaError(
                    _(
                        "{search} can't honour {name}. Leave one of them out.",
                        search=option("search", options.search),
                        name=option(name),
                    )
                )


def _check_textbook(options: TreeOptions, book: str) -> None:
    """Limits on size go with a textbook's tree. Other ways to ask, prune or answer don't."""
    agreeing = {**TEXTBOOKS[book], "metric": "accuracy"}
    given = changed(options)
    if given.get("criterion") == "log_loss":
        given["criterion"] = "entropy"
    against = [
        option(name, given[name])
        for name in agreeing
        if name in given and given[name] != agreeing[name]
    ]
    against += [option(name) for name in _NOT_IN_TEXTBOOKS if name in given]
    if against:
        raise RamitaError(
            _(
                "{textbook} contradicts {others}. Leave one out or, for a variant of that tree, "
                "spell it out and change what you like: {spelt}.",
                textbook=option("textbook", book),
                others=listed(against),
                spelt=listed(option(name, value) for name, value in TEXTBOOKS[book].items()),
            )
        )


def _not_both(one: str, other: str) -> RamitaError:
    return RamitaError(
        _(
            "Give {one} or {other}, not both: each says what a good tree is.",
            one=option(one),
            other=option(other),
        )
    )
