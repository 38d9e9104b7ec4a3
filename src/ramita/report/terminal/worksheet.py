"""A node's worksheet, or a whole tree's.

The workings come first, one for each column, and then the ranking and the winner:

    1. humidity = high?
                         no  yes  rows   Gini
      humidity = high     4    3     7  0.490
      humidity = normal   1    6     7  0.245
      humidity = high:   1 − (3/7)² − (4/7)² = 0.490
      humidity = normal: 1 − (6/7)² − (1/7)² = 0.245
      weighted mean: 7/14 × 0.490 + 7/14 × 0.245 = 0.367
      gain: 0.459 − 0.367 = 0.092
"""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.rule import Rule

from ramita.explain import Walkthrough, Worksheet
from ramita.messages import _
from ramita.report.sentences.working import MOST_CATEGORIES, Division, Working
from ramita.report.sentences.worksheet import (
    Board,
    Room,
    general_formula,
    left_out_sentence,
    room_in,
)
from ramita.report.terminal.layout import (
    WIDTH,
    as_text,
    grid,
    harmless,
    heading,
    indented,
    note_lines,
    paragraphs,
    plain,
    prose,
    titled,
)
from ramita.report.terminal.midpoints import midpoints_view
from ramita.report.terminal.tree import tree_view

_MOST_LEAVES = 60


def worksheet_text(sheet: Worksheet) -> str:
    return as_text(paragraphs(note_lines(sheet.notes), worksheet_view(sheet)))


def walkthrough_text(walkthrough: Walkthrough) -> str:
    return as_text(paragraphs(note_lines(walkthrough.notes), walkthrough_view(walkthrough)))


def walkthrough_view(walkthrough: Walkthrough) -> RenderableType:
    room, rule = room_in(walkthrough), Rule(style="dim")
    limits = (None, None) if walkthrough.full else (_MOST_LEAVES, MOST_CATEGORIES)
    return paragraphs(
        plain(general_formula(walkthrough[0].criterion)),
        *(Group(rule, worksheet_view(sheet, room)) for sheet in walkthrough),
        Group(rule, tree_view(walkthrough.tree, *limits)),
        prose(left_out_sentence(walkthrough)),
    )


def worksheet_view(sheet: Worksheet, room: Room | None = None) -> RenderableType:
    board = Board(sheet, room)
    title = _("Node {node} of the tree for {target}:", node=sheet.node, target=sheet.target)
    opening = _lines(
        titled(title, board.where()), prose(*board.opening()), _unbroken(board.impurity())
    )
    if not (workings := board.workings()):
        return _lines(opening, prose(*board.closing()))
    headings, ranks = board.ranking()
    rows = ([rank.place, rank.question, *rank.figures] for rank in ranks)
    winner, about = board.winner(), board.about_the_winner()
    return paragraphs(
        opening,
        *map(_working, workings),
        *(midpoints_view(each, sheet.classes) for each in sheet.midpoints),
        grid(["", _("question"), *headings], rows, "rl"),
        _lines(
            prose(*board.omissions()),
            prose(*about) if winner is None else titled(_("Winner:"), winner, *about),
            prose(*board.closing()),
        ),
    )


def _lines(*lines: RenderableType | None) -> RenderableType:
    return Group(*(line for line in lines if line is not None))


def _unbroken(line: str) -> RenderableType:
    """A formula that is too long to follow its name starts a line of its own."""
    name, colon, formula = line.partition(": ")
    return plain(line) if len(line) <= WIDTH else Group(plain(name + colon), plain(formula))


def _working(working: Working) -> RenderableType:
    return Group(
        heading(f"{working.place} {working.question}"),
        indented(
            prose(working.midpoint),
            *_division(working.division),
            *map(plain, working.gains),
            prose(working.missing),
            indented(*_division(working.known)) if working.known else None,
        ),
    )


def _division(division: Division) -> Iterator[RenderableType]:
    rows = ([b.condition, *b.counts, b.size, b.impurity] for b in division.branches)
    yield grid(["", *division.headings], rows, "l" if division.has_class_columns else "ll")
    formulas = [(f"{harmless(b.condition)}:", b.formula) for b in division.branches if b.formula]
    widest = max(cell_len(name) for name, _formula in formulas)
    # Where they don't fit side by side, a formula has a line of its own, so as not to be broken.
    fits = widest + max(len(formula) for _name, formula in formulas) < WIDTH - 4
    for name, formula in formulas:
        if fits:
            yield plain(f"{name}{' ' * (widest - cell_len(name))} {formula}")
        else:
            yield from (plain(name), indented(plain(formula)))
    yield from map(plain, division.means)
