"""A check's tables in words, alike in the terminal and on the page."""

from itertools import pairwise

from ramita.explain.rates import positive_of
from ramita.explain.wording import percent_text
from ramita.messages import Message, _, listed, ngettext, number
from ramita.messages.quoting import quoted_cell
from ramita.study.checking import Check
from ramita.study.checking.changes import ColumnChange, LeafChange
from ramita.study.checking.status import foretold_text
from ramita.tree import Tree
from ramita.tree.wording import condition_text, value_text
from ramita.validation.drift import PSI_MOVED


def rows_sentence(check: Check) -> Message:
    rows, name = check.rows, check.tree.target
    if check.validation is None:
        return _("{rows:,} in all, and none with “{name}”.", rows=rows, name=name)
    known = check.validation.rows
    return _("{rows:,} in all, and {known:,} with “{name}”.", rows=rows, known=known, name=name)


def then_sentence(check: Check) -> Message:
    if check.tree.record is None:
        return _("“Before” is on its training rows, which flatter it.")
    return _("“Before” is on the rows held out when it was learnt.")


def calibration_sentences(check: Check) -> list[Message]:
    if check.calibration is None or check.validation is None:
        return []
    said = [foretold_text(check.calibration, check.validation)]
    slope = check.validation.metrics.get("calibration_slope")
    if slope is not None and slope.value is not None:
        said.append(_("The calibration slope is {slope:.2f}; 1 is right.", slope=slope.value))
    return said


def psi_sentence() -> Message:
    return _(
        "The population stability index (PSI) is 0 where nothing moved, and matters from {limit}.",
        limit=number(PSI_MOVED),
    )


def column_remark(change: ColumnChange) -> str:
    said = [_("has moved")] if change.moved else []
    if change.missing:
        then, now = map(percent_text, change.missing)
        said.append(_("missing values went from {then} to {now}", then=then, now=now))
    if change.new_labels:
        then, now = map(percent_text, change.new_labels)
        said.append(_("new or rare labels went from {then} to {now}", then=then, now=now))
    if not said and change.shift.psi >= PSI_MOVED:
        said.append(_("could be luck"))
    if change.unseen:
        said.append(_("new here: {labels}", labels=listed(map(quoted_cell, change.unseen))))
    return "; ".join(said)


def bin_names(tree: Tree, change: ColumnChange, most: int | None = None) -> list[str]:
    if change.node is not None:
        question = tree.question(change.node)
        return [condition_text(question, branch, most) for branch in range(question.branches)]
    if change.column.kind == "categorical":
        return [*map(str, change.histogram.categories), _("new or rare"), _("missing")]
    cuts = [value_text(change.column, cut) for cut in change.histogram.cuts]
    if not cuts:
        return [_("any value"), _("missing")]
    between = [_("{low} to {high}", low=low, high=high) for low, high in pairwise(cuts)]
    return [f"<= {cuts[0]}", *between, f"> {cuts[-1]}", _("missing")]


def leaf_headings(check: Check) -> list[Message]:
    headings = [_("rows"), _("share before"), _("share now"), _("rate before")]
    return headings if check.validation is None else [*headings, _("rate now")]


def leaf_cells(check: Check, leaf: LeafChange) -> list[str]:
    shares = (leaf.share_then, leaf.share_now, leaf.rate_then)
    cells = [number(leaf.rows, ","), *map(percent_text, shares)]
    if check.validation is None:
        return cells
    return [*cells, percent_text(leaf.rate.now if leaf.rate else None)]


def leaf_sentences(check: Check) -> list[Message]:
    if positive_of(check.tree) is None:
        said = [_("A leaf’s rate is its share of right answers; “before” is in training.")]
    else:
        label = str(check.tree.method.positive)
        said = [_("A leaf’s rate is its share of “{label}”; “before” is in training.", label=label)]
    said.append(_("Over the leaves, PSI is {psi:.2f}.", psi=check.leaf_psi))
    if off := [each.leaf for each in check.leaves if each.rate and each.rate.is_clear]:
        clear = ngettext(
            "The rate has clearly changed at node {nodes}.",
            "The rate has clearly changed at nodes {nodes}.",
            len(off),
            nodes=listed(off, most=8),
        )
        said.append(clear)
    return said


def main_leaves(check: Check, most: int | None) -> list[LeafChange]:
    """Highest rate first. Of a large tree, those whose rates changed, and then the largest."""

    def weight(leaf: LeafChange) -> tuple[bool, float]:
        return bool(leaf.rate and leaf.rate.is_clear), max(leaf.share_then, leaf.share_now)

    shown = sorted(check.leaves, key=weight, reverse=True)[:most]
    return sorted(shown, key=lambda leaf: -(leaf.rate_then or 0))


def which_leaves(check: Check, shown: int) -> Message:
    if shown == len(check.leaves):
        return _("highest rate first")
    return _("the main {shown}, of {all:,}", shown=shown, all=len(check.leaves))
