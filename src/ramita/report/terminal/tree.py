"""A tree in words: a line for each branch, and beside each leaf its answer and class counts.

    node                       predicts  no  yes  % yes
       0  all 14 rows
       1  ├─ outlook = overcast  → yes    0    4   100%
       2  └─ outlook in {rainy, sunny}

The lines are laid out here, since rich's tables are too slow for thousands of them.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from ramita.explain.rates import node_rates, positive_of
from ramita.explain.wording import percent_text
from ramita.messages import _, ngettext, number
from ramita.report.terminal.layout import as_text, harmless, titled
from ramita.tree import Tree
from ramita.tree.wording import condition_text

_MOST_CLASS_COLUMNS = 5
_WIDEST_CLASS_COLUMNS = 40
_DEEPEST_INDENT = 12
_NARROWEST_TEXT = 24
_DIM = Style(dim=True)
_CLASS_STYLES = [Style(color=c, bold=True) for c in ("cyan", "magenta", "green", "yellow", "blue")]


def tree_text(tree: Tree) -> str:
    return as_text(tree_view(tree))


def tree_view(
    tree: Tree, most_leaves: int | None = None, most_categories: int | None = None
) -> RenderableType:
    """The whole tree or, past `most_leaves`, the branches that most rows take."""
    return Group(_title(tree), _TreeLines(tree, most_leaves, most_categories))


def _title(tree: Tree) -> Text:
    if tree.n_leaves == 1:
        size = _("a single leaf, with no questions")
    else:
        size = _(
            "{leaves:,} leaves, {mean:.1f} questions per row on average",
            leaves=tree.n_leaves,
            mean=tree.mean_questions,
        )
    return titled(_("The tree for {target}:", target=tree.target), size)


@dataclass(frozen=True)
class _TreeLine:
    node: int
    guide: str
    guide_below: str
    """For the rest of a text that takes several lines."""
    text: str
    cells: list[str]


@dataclass(frozen=True)
class _TreeLines:
    tree: Tree
    most_leaves: int | None
    most_categories: int | None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        headings, by_column = self._headings()
        lines = [_TreeLine(-1, "", "", "", headings), *self._lines(by_column)]
        widths = [
            max(cell_len(line.cells[at]) for line in lines if line.cells)
            for at in range(len(headings))
        ]
        margin = max(len(_("node")), len(str(self.tree.n_nodes)))
        room = options.max_width - margin - 2 - sum(widths) - 2 * len(widths)
        # Only a line with cells after it needs to end before they start.
        longest = max(len(line.guide) + cell_len(line.text) for line in lines if line.cells)
        room = min(longest, max(room, _NARROWEST_TEXT + max(len(line.guide) for line in lines)))
        for line in lines:
            limit = room if line.cells else max(room, options.max_width - margin - 2)
            first, *rest = _wrapped(console, line.text, limit - len(line.guide))
            label = _("node") if line.node < 0 else str(line.node)
            yield Segment(f"{label:>{margin}}  {line.guide}", _DIM)
            yield Segment(_left(first, room - len(line.guide)))
            yield from self._cell_segments(line, widths, by_column)
            for more in rest:
                yield Segment(f"\n{'':{margin}}  {line.guide_below}", _DIM)
                yield Segment(more)
            yield Segment.line()

    @cached_property
    def _rates(self) -> NDArray[np.float64] | None:
        return node_rates(self.tree)

    def _headings(self) -> tuple[list[str], bool]:
        """The cells' headings, and whether each class has a column of its own."""
        classes = [harmless(label) for label in self.tree.classes]
        positive = positive_of(self.tree)
        rate = [] if positive is None else [f"% {classes[positive]}"]
        few = len(classes) <= _MOST_CLASS_COLUMNS
        if few and sum(map(cell_len, classes)) <= _WIDEST_CLASS_COLUMNS:
            return [_("predicts"), *classes, *rate], True
        return [_("predicts"), _("rows"), _("of them"), *rate], False

    def _lines(self, by_column: bool) -> Iterator[_TreeLine]:
        tree, opened = self.tree, self._opened()
        everything = ngettext("the only row", "all {n:,} rows", tree.counts[0].sum())
        waiting = [(0, 0, "", "", str(everything))]
        while waiting:
            node, depth, guide, below, text = waiting.pop()
            cells = [] if node in opened else self._cells(node, by_column)
            if depth > _DEEPEST_INDENT:
                mark = f"({depth}) "
                guide = mark + guide[len(mark) :]
            yield _TreeLine(node, guide, below + ("│ " if node in opened else "  "), text, cells)
            if node not in opened:
                continue
            question, children = tree.question(node), tree.children(node)
            stem = below[-3 * (_DEEPEST_INDENT - 1) :]
            for branch in reversed(range(len(children))):
                fork, trunk = ("└─ ", "   ") if branch == len(children) - 1 else ("├─ ", "│  ")
                text = harmless(condition_text(question, branch, self.most_categories))
                waiting.append((children[branch], depth + 1, stem + fork, stem + trunk, text))

    def _opened(self) -> set[int]:
        """The nodes whose branches are shown."""
        tree = self.tree
        if self.most_leaves is None or tree.n_leaves <= self.most_leaves:
            return set(np.flatnonzero(~tree.shape.is_leaf).tolist())
        opened, ends, waiting = set(), 1, [(0, 0)]
        while ends < self.most_leaves // 2:
            node = heapq.heappop(waiting)[1]
            opened.add(node)
            ends += len(tree.children(node)) - 1
            for child in tree.children(node):
                if not tree.is_leaf(child):
                    heapq.heappush(waiting, (-tree.counts[child].sum(), child))
        return opened

    def _cells(self, node: int, by_column: bool) -> list[str]:
        tree, counts = self.tree, self.tree.counts[node]
        answer = f"→ {harmless(tree.classes[tree.decisions[node]])}"
        if not tree.is_leaf(node):
            answer = _(
                "… {leaves:,} leaves", leaves=tree.shape.is_leaf[node : tree.shape.ends[node]].sum()
            )
        rate = [] if self._rates is None else [percent_text(self._rates[node])]
        if by_column:
            return [answer, *(number(count, ",") for count in counts), *rate]
        present = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        parts = [f"{harmless(tree.classes[at])}: {number(counts[at], ',')}" for at in present[:2]]
        if len(present) > 2:
            parts.append(_("others: {count:,}", count=counts[present[2:]].sum()))
        return [answer, number(counts.sum(), ","), ", ".join(parts), *rate]

    def _cell_segments(
        self, line: _TreeLine, widths: list[int], by_column: bool
    ) -> Iterator[Segment]:
        for at, (cell, width) in enumerate(zip(line.cells, widths, strict=False)):
            is_count = at > 0 and (at != 2 or by_column)
            style = _DIM if line.node < 0 or cell == "0" else None
            if at == 0 and line.node >= 0 and self.tree.is_leaf(line.node):
                style = _CLASS_STYLES[self.tree.decisions[line.node] % len(_CLASS_STYLES)]
            padded = " " * (width - cell_len(cell)) + cell if is_count else _left(cell, width)
            yield Segment("  " + padded, style)


def _left(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def _wrapped(console: Console, text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    return [line.plain.rstrip() for line in Text(text).wrap(console, width - 2, overflow="fold")]
