"""A node's worksheet, as a teacher writes it on the board.

The workings come first, one for each column, and then the ranking and the winner:

    1. humidity = high?
                         no  yes  rows   Gini
      humidity = high     4    3     7  0.490
      humidity = normal   1    6     7  0.245
      weighted mean: 7/14 × 0.490 + 7/14 × 0.245 = 0.367
      gain: 0.459 − 0.367 = 0.092
"""

from dataclasses import replace
from typing import assert_never

from rich.console import Group, RenderableType

from ramita.explain import Split, Worksheet
from ramita.explain.arithmetic import ClassTotals
from ramita.explain.conditions import all_text
from ramita.explain.wording import (
    amount_text,
    counts_text,
    figure_text,
    gain_line,
    impurity_name,
    mean_line,
    ratio_line,
)
from ramita.messages import _, listed, ngettext
from ramita.report.terminal.layout import (
    as_text,
    grid,
    heading,
    indented,
    note_lines,
    paragraphs,
    plain,
    prose,
    titled,
)
from ramita.report.terminal.midpoints import midpoints_view
from ramita.tree import IsMissing, Question, Subset, Threshold, impurity
from ramita.tree.wording import asks_if_missing, condition_text, question_text

_MOST_WORKED, _MOST_RANKED, _MOST_CATEGORIES = 20, 60, 8
_MOST_CLASS_COLUMNS = 7


def worksheet_text(sheet: Worksheet) -> str:
    return as_text(paragraphs(note_lines(sheet.notes), worksheet_view(sheet, whole="to_dict()")))


def worksheet_view(
    sheet: Worksheet, *, full: bool = False, whole: str = "--full"
) -> RenderableType:
    """Unless `full`, the worst of many columns, categories and classes are left out.

    `whole` is how this reader can ask for them.
    """
    if sheet.impurity == 0 and sheet.asked is None:
        return paragraphs(
            _opening(sheet), plain(_("They are of one class: nothing is left to ask."))
        )
    board = _Board(sheet, full)
    return paragraphs(
        _opening(sheet),
        *board.workings(),
        *(midpoints_view(each, sheet.classes) for each in sheet.midpoints),
        board.ranking(),
        board.outcome(whole),
    )


def _opening(sheet: Worksheet) -> RenderableType:
    where = all_text(sheet.conditions, _MOST_CATEGORIES) or _("the root")
    counts = counts_text(sheet.classes, sheet.totals.counts.tolist())
    weighted = _("Rows have weights, so the figures below are sums of weights.")
    return Group(
        titled(
            _("Node {node} of the tree for {target}:", node=sheet.node, target=sheet.target), where
        ),
        prose(
            ngettext("{n:,} row ({counts}).", "{n:,} rows ({counts}).", sheet.rows, counts=counts),
            _(
                "Impurity, as {name}: {value}.",
                name=impurity_name(sheet.criterion),
                value=figure_text(sheet.impurity),
            ),
            weighted if sheet.weighted else None,
        )
        or "",
    )


class _Board:
    def __init__(self, sheet: Worksheet, full: bool) -> None:
        self.sheet, self.criterion = sheet, sheet.criterion
        self.most = None if full else _MOST_CATEGORIES
        self.ranked = [split for split in sheet if split.asks is not None]
        self.worked = self.ranked if full else self.ranked[:_MOST_WORKED]
        self.listed = self.ranked if full else self.ranked[:_MOST_RANKED]
        self.own = sheet.own
        self.apart = [] if self.own is None or self.own in self.worked else [self.own]

    def workings(self) -> list[RenderableType]:
        places: list[object] = [f"{place + 1}." for place in range(len(self.worked))]
        places += [_("The tree's own:")] * len(self.apart)
        return [
            Group(heading(f"{place} {self._words(split)}"), self._working(split, split.asks))
            for place, split in zip(places, [*self.worked, *self.apart], strict=True)
            if split.asks is not None
        ]

    def ranking(self) -> RenderableType | None:
        if not self.ranked:
            return None
        shown = [*self.listed, *self.apart]
        figures: dict[str, list[float | None]] = {}
        figures[impurity_name(self.criterion)] = [split.impurity for split in shown]
        if any(split.missing.counts.any() for split in shown):
            figures[_("with a value")] = [split.impurity_known for split in shown]
        figures[_("gain")] = [split.gain for split in shown]
        if self.criterion == "gain_ratio":
            figures[_("gain ratio")] = [split.gain_ratio for split in shown]
        places = [*range(1, len(self.listed) + 1), *[""] * len(self.apart)]
        rows = (
            [place, self._words(split), *map(figure_text, values)]
            for place, split, *values in zip(places, shown, *figures.values(), strict=True)
        )
        return grid(["", _("question"), *figures], rows, "rl")

    def outcome(self, whole: str) -> RenderableType:
        sheet = self.sheet
        lines = (
            prose(self._left_out(whole), self._useless()),
            self._winner(),
            prose(self._own_sentence(), *sheet.remarks),
        )
        return Group(*(line for line in lines if line is not None))

    def _words(self, split: Split) -> str:
        words = split.column if split.asks is None else question_text(split.asks, self.most)
        return _("{question}?", question=words)

    def _working(self, split: Split, question: Question) -> RenderableType:
        parts = [
            *self._branches(question, split.branches),
            plain(gain_line(self.sheet.impurity, split)),
        ]
        if self.criterion == "gain_ratio":
            parts.append(plain(ratio_line(split)))
        if split.missing.counts.any():
            parts.append(plain(self._missing_sentence(split, question)))
            if not asks_if_missing(question) and split.impurity_known is not None:
                parts.append(indented(*self._branches(_as_if_complete(question), split.known)))
        return indented(*parts)

    def _branches(self, question: Question, totals: ClassTotals) -> list[RenderableType]:
        """Each branch's counts and impurity, and their mean."""
        weights, criterion = totals.weights, self.criterion
        mixed, few = impurity(weights, criterion), len(self.sheet.classes) <= _MOST_CLASS_COLUMNS
        rows = []
        for branch, counts in enumerate(weights.tolist()):
            cells = map(amount_text, counts) if few else [self._commonest(counts)]
            answer = condition_text(question, branch, self.most)
            if any(counts):
                rows.append([answer, *cells, amount_text(sum(counts)), figure_text(mixed[branch])])
        classes = self.sheet.classes if few else [_("classes")]
        size = _("weight") if self.sheet.weighted else _("rows")
        headings = ["", *classes, size, impurity_name(criterion)]
        return [grid(headings, rows, "l" if few else "ll"), plain(mean_line(weights, criterion))]

    def _commonest(self, counts: list[float]) -> str:
        return counts_text(self.sheet.classes, counts, full=self.most is None)

    def _missing_sentence(self, split: Split, question: Question) -> str:
        count = int(split.missing.counts.sum())
        if asks_if_missing(question):
            return ngettext(
                "The {n:,} row with no value has a branch of its own.",
                "The {n:,} rows with no value have a branch of their own.",
                count,
            )
        return ngettext(
            "The {n:,} row with no value goes with {branch}. Textbooks leave it out:",
            "The {n:,} rows with no value go with {branch}. Textbooks leave them out:",
            count,
            branch=condition_text(_as_if_complete(question), question.missing_branch, self.most),
        )

    def _left_out(self, whole: str) -> str | None:
        if len(self.worked) == len(self.ranked):
            return None
        return _(
            "The best {shown} of {all:,} columns are worked out. For all of them, use {whole}.",
            whole=whole,
            shown=len(self.worked),
            all=len(self.ranked),
        )

    def _useless(self) -> str | None:
        names = [split.column for split in self.sheet if split.asks is None]
        if not names:
            return None
        return ngettext(
            "{names} can't divide these rows.",
            "{names} can't divide these rows.",
            len(names),
            names=listed(names, self.most),
        )

    def _winner(self) -> RenderableType:
        winner = self.sheet.winner
        if winner is None:
            return plain(_("No question lowers impurity by itself."))
        tied = [split.column for split in self.ranked[1:] if winner.lead_over(split) == 0]
        tie = _("It ties with {names}; the earlier column wins.", names=listed(tied, most=4))
        missing = _("Rows with no value take the branch where they score best.")
        return titled(
            _("Winner:"),
            self._words(winner),
            tie if tied else None,
            missing if any(split.missing.counts.any() for split in self.listed) else None,
        )

    def _own_sentence(self) -> str:
        own = self.own
        if own is None or own.asks is None:
            return _("The tree asks nothing here: this node is a leaf.")
        turns = [
            _(
                "node {node} has {rows}",
                rows=condition_text(own.asks, branch, self.most),
                node=child,
            )
            for branch, child in enumerate(self.sheet.children)
        ]
        onward = listed(turns, self.most)
        if own is self.sheet.winner:
            return _("The tree asks it: {onward}.", onward=onward)
        return _("The tree asks “{question}”: {onward}.", question=self._words(own), onward=onward)


def _as_if_complete(question: Question) -> Question:
    """Worded with no "or missing"."""
    match question:
        case Threshold() | Subset():
            return replace(question, saw_missing=False)
        case IsMissing():
            return question
        case _:
            assert_never(question)
