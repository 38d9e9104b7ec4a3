"""What the optimal search proved, and over which trees, in words."""

from collections.abc import Sequence

from ramita._kernel.search import MOST_SUBSET_CATEGORIES
from ramita.grow.search.task import Found, SearchTask
from ramita.messages import Message, Note, _, listed, option


def claims(
    problem: SearchTask, depth: int, found: Found, crowded: Sequence[str]
) -> tuple[Note, ...]:
    """`crowded` names the columns that have too many categories for all subsets."""
    # A last question finds its best subset without trying them, unless leaves have a least size.
    has_least_leaf = problem.min_samples_leaf > 1 or problem.min_weight_leaf > 0
    limited = bool(crowded) and (depth > 1 or has_least_leaf)
    notes = [_proof(problem, depth, limited) if found.proved else _gap(problem, found)]
    if limited:
        notes.append(_some_subsets(crowded))
    if problem.max_depth is None and problem.max_leaves is None:
        message = _(
            "The search went to depth {depth}. Set {name} for another.",
            depth=depth,
            name=option("max_depth"),
        )
        notes.append(Note("default_depth", message))
    return tuple(notes)


def _proof(problem: SearchTask, depth: int, limited: bool) -> Note:
    limits = listed(_limits(problem, depth))
    if limited:
        message = _(
            "Optimal among the questions tried: no tree of them does better on the training rows,"
            " given {limits}.",
            limits=limits,
        )
        return Note("optimal_among_tried", message)
    message = _("Optimal: no tree does better on the training rows, given {limits}.", limits=limits)
    return Note("optimal", message)


def _limits(problem: SearchTask, depth: int) -> list[Message]:
    limits = []
    if problem.max_leaves is None or depth < problem.max_leaves - 1:
        limits.append(_("a depth of at most {depth}", depth=depth))
    if problem.max_leaves is not None:
        limits.append(_("at most {leaves:,} leaves", leaves=problem.max_leaves))
    if problem.min_samples_leaf > 1:
        limits.append(_("at least {rows:,} rows per leaf", rows=problem.min_samples_leaf))
    if problem.min_samples_split > 2:
        limits.append(_("at least {rows:,} rows per question", rows=problem.min_samples_split))
    if problem.min_weight_leaf > 0:
        limits.append(_("a weight of at least {weight:g} per leaf", weight=problem.min_weight_leaf))
    if problem.leaf_cost > 0:
        limits.append(_("a cost of {cost:g} per leaf", cost=problem.leaf_cost))
    if problem.multiway:
        limits.append(_("one branch per category"))
    return limits


def _gap(problem: SearchTask, found: Found) -> Note:
    values = {"seconds": problem.time_limit, "loss": found.loss, "bound": found.lower_bound}
    if problem.weights is None and problem.loss is None and problem.leaf_cost == 0:
        message = _(
            "Not proved optimal: the search stopped at its time limit of {seconds:g} s. Training"
            " errors: {loss:,.0f} for this tree, and at least {bound:,.0f} for the best one.",
            **values,
        )
    else:
        message = _(
            "Not proved optimal: the search stopped at its time limit of {seconds:g} s. Training"
            " cost: {loss:,.6g} for this tree, and at least {bound:,.6g} for the best one.",
            **values,
        )
    return Note("time_limit", message)


def _some_subsets(crowded: Sequence[str]) -> Note:
    message = _(
        "There are more than {most} categories in {columns}: too many to try every subset. The"
        " search ranked them by their share of the commonest class, and tried every cut of that"
        " ranking.",
        most=MOST_SUBSET_CATEGORIES,
        columns=listed(crowded, most=5),
    )
    return Note("some_subsets", message)
