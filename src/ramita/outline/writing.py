"""A tree as an outline, which reads back to the same predictions."""

from collections.abc import Sequence
from typing import assert_never

from ramita.messages import _, multilingual
from ramita.outline.quoting import in_quotes, spelt
from ramita.table import Label
from ramita.tree import IsMissing, Question, Subset, Threshold, Tree
from ramita.tree.wording import bound_text, level_cut


@multilingual
def to_outline(tree: Tree, *, lang: str | None = None) -> str:
    """The tree as text to edit, and to give to `learn` as `start`."""
    lines = []
    answers = {0: ""}
    for node in range(tree.n_nodes):
        if tree.is_leaf(node):
            body = "-> " + class_text(tree.classes[tree.decisions[node]], tree.classes)
        else:
            question, children = tree.question(node), tree.children(node)
            asked, texts = asked_text(question, _heaviest(tree, children))
            answers |= {child: f"{text}: " for child, text in zip(children, texts, strict=True)}
            body = _("{question}?", question=asked)
        lines.append("  " * int(tree.shape.depths[node]) + answers.pop(node) + body + "\n")
    return "".join(lines)


def _heaviest(tree: Tree, children: Sequence[int]) -> int | None:
    """Where unplaced values would go when the outline is read back, if the rows leave no doubt."""
    sizes = [totals[list(children)].sum(axis=1) for totals in (tree.counts, tree.weights)]
    heaviest = {int(at) for each in sizes for at in (each == each.max()).nonzero()[0]}
    return heaviest.pop() if len(heaviest) == 1 else None


def asked_text(question: Question, heaviest: int | None) -> tuple[str, Sequence[str]]:
    """A question's text, and the answer that each branch gives to it."""
    name = spelt(question.column.name)
    places_missing = question.saw_missing or question.missing_branch != heaviest
    match question:
        case IsMissing():
            return _("{column} is missing", column=name), [_("no"), _("yes")]
        case Threshold():
            sign, bound = bound_text(question.column, question.threshold)
            text = f"{name} {sign} {bound}"
        case Subset() if question.branches > 2:
            return name, _multiway_answers(question, places_missing=places_missing)
        case Subset() if not question.groups[1 - question.other_branch]:
            answers = [_("no") if group else _("yes") for group in question.groups]
            return _("{column} is missing", column=name), answers
        case Subset():
            text = _among(question, name, heaviest)
        case _:
            assert_never(question)
    if places_missing and question.missing_branch == 0:
        text = _("{condition} or missing", condition=text)
    elif places_missing:
        text = _("{condition} and not missing", condition=text)
    return text, [_("yes"), _("no")]


def _among(question: Subset, name: str, heaviest: int | None) -> str:
    """It names the categories of the branch that new ones don't take, so that they go as before."""
    categories = question.column.categories
    if (level := level_cut(question)) is not None and heaviest in (None, question.other_branch):
        return f"{name} <= {_label(level, categories)}"
    is_negated = question.other_branch == 0
    named = question.groups[is_negated]
    if len(named) == 1:
        return f"{name} {'!=' if is_negated else '='} {_label(named[0], categories)}"
    values = {"column": name, "categories": _set(named, categories)}
    if is_negated:
        return _("{column} not in {categories}", **values)
    return _("{column} in {categories}", **values)


def _multiway_answers(question: Subset, *, places_missing: bool) -> list[str]:
    categories = question.column.categories
    answers: list[str] = []
    for branch, group in enumerate(question.groups):
        takes_missing = places_missing and branch == question.missing_branch
        takes_other = branch == question.other_branch
        # The pool of rare categories is no label of the table's, and goes with the others.
        is_pool = question.column.reading.pooled and group[-1:] == categories[-1:]
        named = group[:-1] if is_pool else group
        if named:
            text = _label(named[0], categories) if len(named) == 1 else _set(named, categories)
        elif is_pool:
            text, takes_other = _("anything else"), False
        else:
            text, takes_missing = _("is missing"), False
        if text.casefold() in ("yes", "no", "si", "sí"):  # Or it might pass for a two-way question.
            text = in_quotes(text)
        if takes_missing:
            text = _("{condition} or missing", condition=text)
        answers.append(_("{answer} or other", answer=text) if takes_other else text)
    return answers


def _set(labels: Sequence[Label], among: Sequence[Label]) -> str:
    return "{" + ", ".join(_label(label, among) for label in labels) + "}"


def class_text(label: Label, classes: Sequence[Label]) -> str:
    """After an arrow, yes and no can be nothing but labels."""
    is_word = all(isinstance(each, str) for each in classes) and str(label).isalpha()
    return str(label) if is_word else _label(label, classes)


def _label(label: Label, among: Sequence[Label]) -> str:
    if not isinstance(label, str):
        return str(label)
    # Numbers come first among categories, and quotes tell the text 1 from the number.
    is_mixed = not isinstance(among[0], str) or not isinstance(among[-1], str)
    return in_quotes(label) if is_mixed else spelt(label)
