"""What a tree was asked to achieve, in words, so that a mistake in the asking is seen."""

from collections.abc import Container, Iterable

from ramita.messages import Message, Note, _, listed, ngettext
from ramita.metrics import metric_name
from ramita.tree import Tree

_MOST_NODES = 6
PROOF_NOTES = ("optimal", "optimal_among_tried", "time_limit")
LONE_LEAF_NOTES = ("lone_leaf_no_signal", "lone_leaf_weak_signal")


def other_notes(
    notes: Iterable[Note], said: Container[str] = PROOF_NOTES + LONE_LEAF_NOTES
) -> list[Note]:
    """Without those that are said beside the tree."""
    return [note for note in notes if note.code not in said]


def aim_sentences(tree: Tree) -> list[Message]:
    """The costs, the recall target, the metric, what a search proved, and the constraints."""
    return [
        *cost_sentences(tree),
        *_recall_sentences(tree),
        *_metric_sentences(tree),
        *_proof_sentences(tree),
        *_constraint_sentences(tree),
    ]


def cost_sentences(tree: Tree) -> list[Message]:
    method = tree.method
    sentences = [_cost_sentence(str(a), str(p), cost) for a, p, cost in method.costs]
    errors = sum(actual != predicted for actual, predicted, _cost in method.costs)
    if method.costs and errors < len(tree.classes) * (len(tree.classes) - 1):
        sentences.append(_("Any other error costs 1."))
    return sentences


def _cost_sentence(actual: str, predicted: str, cost: float) -> Message:
    values = {"predicted": predicted, "actual": actual, "cost": abs(cost)}
    if cost < 0:
        return _(
            "Predicting “{predicted}” for a row that is really “{actual}” earns {cost:,.10g}.",
            **values,
        )
    return _(
        "Predicting “{predicted}” for a row that is really “{actual}” costs {cost:,.10g}.", **values
    )


def _recall_sentences(tree: Tree) -> list[Message]:
    if tree.method.min_recall is None:
        return []
    sentence = _(
        "It aims to catch {share:.0%} of the “{label}” rows, with the fewest false alarms.",
        share=tree.method.min_recall,
        label=str(tree.method.positive),
    )
    return [sentence]


def _metric_sentences(tree: Tree) -> list[Message]:
    """Why a leaf with 433 rows of “No” and 310 of “Yes” answers “Yes”."""
    method, leaves = tree.method, tree.shape.is_leaf
    is_aimed = method.metric in ("f1", "balanced_accuracy") and method.min_recall is None
    if method.threshold is not None:
        aim = _("It aims at the best {metric}.", metric=metric_name(method.metric))
        cut = _(
            "A leaf answers “{label}” from a probability of {threshold:.10g}.",
            label=str(method.positive),
            threshold=method.threshold,
        )
        return [aim, cut] if is_aimed else [cut]
    if not is_aimed or (tree.decisions == tree.weights.argmax(axis=1))[leaves].all():
        return []
    sentence = _(
        "It aims at the best {metric}, so a leaf may answer a class that is not its commonest.",
        metric=metric_name(method.metric),
    )
    return [sentence]


def _constraint_sentences(tree: Tree) -> list[Message]:
    given, label, said = tree.constraints, str(tree.method.positive), []
    if given.fixed:
        sentence = ngettext(
            "The question at node {nodes} was given, not learnt.",
            "The questions at nodes {nodes} were given, not learnt.",
            len(given.fixed),
            nodes=listed(given.fixed, _MOST_NODES),
        )
        said.append(sentence)
    for name in given.increasing:
        said.append(
            _(
                "The probability of “{label}” never falls as {column} rises.",
                label=label,
                column=name,
            )
        )
    for name in given.decreasing:
        said.append(
            _(
                "The probability of “{label}” never rises as {column} rises.",
                label=label,
                column=name,
            )
        )
    if given.increasing or given.decreasing:
        said.append(_("The leaves show that probability, which may differ from their rows’ rate."))
    for name, step in given.step.items():
        said.append(
            _("The thresholds of {column} go in steps of {step:,.10g}.", column=name, step=step)
        )
    if given.column_costs:
        said.append(_("Its questions cost {cost:,.2f} for a row, on average.", cost=tree.mean_cost))
    return said


def _proof_sentences(tree: Tree) -> list[Message]:
    if told := [note.message for note in tree.notes if note.code in PROOF_NOTES]:
        return told
    if tree.method.proved_optimal is None:
        return []
    if tree.method.proved_optimal:
        return [
            _("Proved optimal: no tree within the same limits does better on the training rows.")
        ]
    sentence = _(
        "The best tree found, but not proved optimal. No tree within the same limits has "
        "a training loss (errors, or their cost) below {bound:,.6g}.",
        bound=tree.method.lower_bound or 0,
    )
    return [sentence]
