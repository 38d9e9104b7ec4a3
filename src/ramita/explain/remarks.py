"""How the question that a tree asks stands to the best at first sight, and why they may differ."""

from ramita.explain.arithmetic import Split
from ramita.messages import Note, _
from ramita.tree import Tree


def remarks_on(
    asked: Split | None, best: Split, tree: Tree, node: int, *, same_terms: bool
) -> tuple[Note, ...]:
    """`same_terms`: whether the worksheet has the rows and the options that the tree had."""
    if asked is None:
        return ()
    remarks = [] if best.lead_over(asked) <= 0 else [_not_the_best(tree, node, same_terms)]
    if tree.method.teacher:
        message = _(
            "A teacher had a part in choosing the questions: larger models that labelled made-up "
            "rows. The counts here are of real rows alone."
        )
        remarks.append(Note("teacher", message))
    return tuple(remarks)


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
            "The tree's question is not the best at first sight. By default a column pays a "
            "charge for the many questions it offers, since the best of many looks good by luck, "
            "and a question may be moved up where that saves leaves."
        )
    return Note("not_best_at_first_sight", message)
