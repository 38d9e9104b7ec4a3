"""A node's worksheet in words, as a teacher writes it on the board. The terminal, the report, a
notebook and the app each only lay a `Board` out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from ramita.explain import Split, Walkthrough, Worksheet
from ramita.explain.conditions import all_text
from ramita.explain.formulas import impurity_formula
from ramita.explain.wording import counts_text, figure_text, impurity_name
from ramita.messages import _, listed, ngettext, option
from ramita.report.sentences.working import (
    MOST_CATEGORIES,
    Working,
    most_categories,
    question_words,
    working_of,
)
from ramita.tree import Criterion
from ramita.tree.wording import condition_text

_MOST_WORKINGS_OF_A_TREE = 200


@dataclass(frozen=True)
class Room:
    """How many columns are worked out, and how many ranked."""

    worked: int = 20
    ranked: int = 60


@dataclass(frozen=True)
class Rank:
    place: str
    question: str
    figures: list[str]
    share: float
    """Of the best gain, or gain ratio."""
    is_asked: bool


def room_in(walkthrough: Walkthrough) -> Room:
    """A small tree has every column worked out at every node."""
    workings = sum(split.asks is not None for sheet in walkthrough for split in sheet)
    return Room() if workings <= _MOST_WORKINGS_OF_A_TREE else Room(worked=3, ranked=8)


def left_out_sentence(walkthrough: Walkthrough) -> str | None:
    if not walkthrough.left_out:
        return None
    return _(
        "Not worked out: the branches from nodes {nodes}. For one, add {node}; for all, {full}.",
        nodes=listed(map(str, walkthrough.left_out), most=20),
        node=option("node"),
        full=option("full", True),
    )


def general_formula(criterion: Criterion) -> str:
    match criterion:
        case "gini":
            formula = "1 − Σ p²"
        case "entropy" | "gain_ratio":
            formula = "−Σ p log₂ p"
        case "purity":
            formula = _("1 − the largest p")
        case _:
            assert_never(criterion)
    return _(
        "Impurity is {formula}, where p is each class's share of the rows. A question's gain is "
        "the impurity before it, less the weighted mean of its branches'.",
        formula=formula,
    )


class Board:
    """Unless the sheet is `full`, the worst of many columns, categories and classes are cut."""

    def __init__(self, sheet: Worksheet, room: Room | None = None) -> None:
        room = Room(len(sheet), len(sheet)) if sheet.full else room or Room()
        self.sheet, self._criterion = sheet, sheet.criterion
        self._most = most_categories(sheet)
        self._ranked = [] if self.is_pure_leaf else [s for s in sheet if s.asks is not None]
        self._worked, self._listed = self._ranked[: room.worked], self._ranked[: room.ranked]
        self._own = sheet.own

    @property
    def is_pure_leaf(self) -> bool:
        return self.sheet.impurity == 0 and self.sheet.asked is None

    def where(self) -> str:
        return all_text(self.sheet.conditions, MOST_CATEGORIES) or _("the root")

    def opening(self) -> list[str]:
        sheet = self.sheet
        counts = counts_text(sheet.classes, sheet.totals.counts.tolist())
        rows = ngettext(
            "{n:,} row ({counts}).", "{n:,} rows ({counts}).", sheet.rows, counts=counts
        )
        weighted = _("Rows have weights, so the figures below are sums of weights.")
        return [rows, weighted] if sheet.weighted else [rows]

    def impurity(self) -> str:
        formula = impurity_formula(self.sheet.totals.weights, self._criterion, self.sheet.positive)
        name = impurity_name(self._criterion)
        return _("Impurity, as {name}: {formula}", name=name, formula=formula)

    def workings(self) -> list[Working]:
        return [
            working_of(self.sheet, split, f"{place}." if place else _("The tree's own:"))
            for place, split in self._with_own(self._worked)
        ]

    def ranking(self) -> tuple[list[str], list[Rank]]:
        """The figures' headings, and a line for each question."""
        placed = self._with_own(self._listed)
        shown = [split for _place, split in placed]
        figures: dict[str, Sequence[float | None]] = {}
        figures[impurity_name(self._criterion)] = [split.impurity for split in shown]
        if any(split.missing.counts.any() for split in shown):
            figures[_("with a value")] = [split.impurity_known for split in shown]
        figures[_("gain")] = merits = [split.gain for split in shown]
        if self._criterion == "gain_ratio":
            figures[_("gain ratio")] = merits = [split.gain_ratio for split in shown]
        best = max(merits, default=0) or 1
        ranks = [
            Rank(
                place,
                question_words(self.sheet, split),
                [figure_text(column[at]) for column in figures.values()],
                merits[at] / best,
                split is self._own,
            )
            for at, (place, split) in enumerate(placed)
        ]
        return list(figures), ranks

    def omissions(self, *, flag: bool = True) -> list[str]:
        """With `flag`, it says how to ask for the rest."""
        said: list[str] = []
        if len(self._worked) < len(self._ranked):
            shown, ranked = len(self._worked), len(self._ranked)
            said.append(
                _("The best {shown} of {all:,} columns are worked out.", shown=shown, all=ranked)
            )
            said += [_("For all of them, use {whole}.", whole=option("full", True))] if flag else []
        names = [split.column for split in self.sheet if split.asks is None]
        if names and self._ranked:
            said.append(
                ngettext(
                    "{names} can't divide these rows.",
                    "{names} can't divide these rows.",
                    len(names),
                    names=listed(names, self._most),
                )
            )
        return said

    def winner(self) -> str | None:
        winner = self.sheet.winner
        return None if winner is None else question_words(self.sheet, winner)

    def about_the_winner(self) -> list[str]:
        winner = self.sheet.winner
        if winner is None:
            return [_("No question lowers impurity by itself.")] if self._ranked else []
        said: list[str] = []
        if tied := [split.column for split in self._ranked[1:] if winner.lead_over(split) == 0]:
            names = listed(tied, most=4)
            said.append(_("It ties with {names}; the earlier column wins.", names=names))
        if any(split.missing.counts.any() for split in self._listed):
            said.append(_("Rows with no value take the branch where they score best."))
        return said

    def onward(self) -> list[tuple[str, int]]:
        """Each branch of the tree's question, and its node."""
        if self._own is None or self._own.asks is None:
            return []
        return [
            (condition_text(self._own.asks, branch, self._most), child)
            for branch, child in enumerate(self.sheet.children)
        ]

    def closing(self) -> list[object]:
        """What the tree does here: the question that it asks, or why it stops."""
        sheet, own = self.sheet, self._own
        if own is None:
            return [sheet.stop, self._answer()]
        turns = [_("node {node} has {rows}", rows=rows, node=node) for rows, node in self.onward()]
        onward = listed(turns, self._most)
        said = _("The tree asks it: {onward}.", onward=onward)
        if own is not sheet.winner:
            words = question_words(sheet, own)
            said = _("The tree asks “{question}”: {onward}.", question=words, onward=onward)
        return [said, *sheet.remarks]

    def _answer(self) -> str:
        weights, label = self.sheet.totals.weights, str(self.sheet.prediction)
        is_commonest = weights == weights.max()
        if self.is_pure_leaf or not is_commonest[self.sheet.classes.index(self.sheet.prediction)]:
            return _("So this node is a leaf: it answers “{label}”.", label=label)
        if is_commonest.sum() > 1:
            return _(
                "So this node is a leaf. Its classes tie, and it answers “{label}”.", label=label
            )
        return _("So this node is a leaf: it answers its commonest class, “{label}”.", label=label)

    def _with_own(self, best: list[Split]) -> list[tuple[str, Split]]:
        """Each with its place. The tree's own question has none, if it is not among them."""
        placed = [(str(place), split) for place, split in enumerate(best, 1)]
        return placed if self._own is None or self._own in best else [*placed, ("", self._own)]
