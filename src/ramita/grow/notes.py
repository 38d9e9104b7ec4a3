"""What the user should be told about how a fit turned out."""

from ramita.grow.objectives import Objective
from ramita.grow.sizing import Choice
from ramita.messages import Note, _, option
from ramita.tree import Tree


def described_note() -> Note:
    message = _(
        "There are too few rows to tell a pattern from luck, so the tree is not pruned: it "
        "describes these rows, and may not hold for others."
    )
    return Note("describes_rows", message)


def notes_on(tree: Tree, objective: Objective, choice: Choice) -> tuple[Note, ...]:
    notes = list(choice.pruned.notes)
    if notes and not objective.is_loss:
        message = _(
            "The search judged trees by their weighted errors, which stand in for the metric or "
            "the recall that you asked for. What it proved is about those errors."
        )
        notes.append(Note("stand_in", message))
    if tree.method.prune == "cv" and choice.has_signal is None:
        message = _("There are too few rows, groups or times for folds: the tree is not pruned.")
        notes.append(Note("not_pruned", message))
    gives = (
        {tree.classes[decision] for decision in tree.decisions[tree.shape.is_leaf]}
        if tree.method.min_recall
        else set()
    )
    if gives == {tree.method.positive}:
        message = _(
            "A recall of {recall:.0%} can't be met on unseen rows, except by calling every row "
            "“{label}”. Ask for less, or add columns that tell the classes apart.",
            recall=tree.method.min_recall,
            label=str(tree.method.positive),
        )
        notes.append(Note("recall_out_of_reach", message))
    elif tree.method.prune == "cv" and choice.has_signal is not None and tree.n_leaves == 1:
        notes.append(_lone_leaf(choice, objective))
    return tuple(notes)


def _lone_leaf(choice: Choice, objective: Objective) -> Note:
    if choice.has_signal and objective.answers_only:
        message = _(
            "The tree is a single leaf: some questions change the odds, but not enough to change "
            "the answer. To use them, add {auto}.",
            auto=option("metric", "auto"),
        )
        return Note("lone_leaf_weak_signal", message)
    message = _(
        "The tree is a single leaf: on unseen rows, no question did clearly better than luck. "
        "To see the tree that fits these rows anyway, add {unpruned}.",
        unpruned=option("prune", "none"),
    )
    return Note("lone_leaf_no_signal", message)
