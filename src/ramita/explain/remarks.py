"""Why a tree does what it does at a node: asks other than the best question, or stops."""

from collections.abc import Sequence

import numpy as np

from ramita.explain.arithmetic import ClassTotals, Split
from ramita.messages import Note, _, option
from ramita.tree import Tree


def remarks_on(
    asked: Split, best: Split, tree: Tree, node: int, *, same_terms: bool
) -> tuple[Note, ...]:
    """`same_terms`: whether the worksheet has the rows and the options that the tree had."""
    remarks = [] if best.lead_over(asked) <= 0 else [_not_the_best(tree, node, same_terms)]
    if tree.method.teacher:
        message = _(
            "The questions were chosen to imitate a larger model, on the real rows and on made-up "
            "rows that it labelled (distillation). The counts here are of the real rows alone."
        )
        remarks.append(Note("teacher", message))
    return tuple(remarks)


def why_it_stops(
    totals: ClassTotals, splits: Sequence[Split], tree: Tree, node: int, *, same_terms: bool
) -> Note:
    """At a leaf whose rows are `totals`. `splits` are best first."""
    method, options = tree.method, tree.provenance.options if tree.provenance else {}
    if np.count_nonzero(totals.counts) == 1:
        return Note("one_class", _("They are of one class: nothing is left to ask."))
    if not same_terms:
        message = _("The tree stops here. It was grown on other rows, or with other options.")
        return Note("other_terms", message)
    if splits[0].asks is None and method.min_samples_leaf > 1:
        message = _(
            "The tree stops: no question leaves {rows:,} rows in each branch.",
            rows=method.min_samples_leaf,
        )
        return Note("min_samples_leaf", message)
    if splits[0].asks is None:
        return Note("no_question", _("The tree stops: no column tells these rows apart."))
    if tree.shape.depths[node] == options.get("max_depth"):
        limit = option("max_depth", options["max_depth"])
        return Note("max_depth", _("The tree stops: it is as deep as {limit} allows.", limit=limit))
    if node in tree.constraints.fixed:
        return Note("given", _("The tree stops because its outline says so."))
    if method.prune != "none":
        message = _("The tree stops: it was pruned here, since more questions did not pay.")
        return Note("pruned", message)
    return Note("limit", _("The tree stops: the limits that it was given allow no more here."))


def _not_the_best(tree: Tree, node: int, same_terms: bool) -> Note:
    method, given = tree.method, tree.constraints
    if node in given.fixed:
        message = _("The tree's question is not the best here: it was given, not learnt.")
    elif not same_terms:
        message = _(
            "The tree's question is not the best here: the tree was grown on other rows, or with "
            "other options."
        )
    elif given.increasing or given.decreasing or given.step or given.column_costs:
        message = _(
            "The tree's question is not the best at first sight. These figures take no heed of "
            "the directions, steps or column costs that the tree was given."
        )
    elif method.search in ("lookahead", "optimal"):
        message = _(
            "The tree's question is not the best at first sight. The search chose it for what "
            "the questions below it can then do."
        )
    elif method.search == "greedy" and (method.metric != "accuracy" or method.min_recall):
        message = _(
            "The tree's question is not the best by these counts: to meet its aim, the tree gave "
            "some classes more weight as it grew."
        )
    else:
        message = _(
            "The tree's question is not the best at first sight. A column with many possible "
            "questions is penalised, since the best of many looks good by luck, and a question may "
            "be moved up where that saves leaves."
        )
    return Note("not_best_at_first_sight", message)
