"""One node, to steer by: its rows along a column, the cuts on offer, and the rival questions."""

from dataclasses import dataclass, field, replace

import numpy as np

from ramita.app.histograms import LabelBars, NumberBars, bars_of
from ramita.app.steps import Grown
from ramita.explain import Split
from ramita.explain.wording import figure_text
from ramita.grow.pooling import with_pools
from ramita.grow.steering.grafting import given_nodes
from ramita.grow.steering.resolving import outline_of
from ramita.messages import _
from ramita.outline import Leaf
from ramita.plot.tree import captions
from ramita.plot.tree.shading import Shading
from ramita.report.html.worksheets import NodeSheet, sheet_for
from ramita.table import Column, Label
from ramita.tree import Question, Subset, Threshold
from ramita.tree.wording import value_text

_MOST_BARS, _MOST_LABELS, _MOST_CUTS, _MOST_RIVALS = 40, 60, 80, 30


@dataclass(frozen=True)
class RivalQuestion:
    column: int
    text: str
    gain: str
    share: float
    """Of the best gain."""
    is_asked: bool
    is_shown: bool


@dataclass(frozen=True)
class CutStop:
    text: str
    place: float


@dataclass(frozen=True)
class NodeView:
    sheet: NodeSheet
    colours: list[str]
    rivals: list[RivalQuestion] = field(default_factory=list)
    """Best first."""
    at: int = 0
    """The column on show."""
    column: Column | None = None
    bars: NumberBars | LabelBars | None = None
    cuts: list[CutStop] = field(default_factory=list)
    cut: int = 0
    """Which of `cuts` the question has."""
    ticked: tuple[str, ...] = ()
    """The labels that its first branch takes."""


def node_view(grown: Grown, node: int, column: int | None) -> NodeView:
    """With no `column`, that of the node's question, or else of the best one."""
    tree, sample = grown.fit.tree, grown.dataset.sample
    view = NodeView(sheet_for(tree, node, None, range(tree.n_nodes)), Shading.of(tree).colours)
    if (worksheet := grown.worksheet_at(node)) is None:
        return view
    own, names = worksheet.asked, sample.table.names
    others = [s for s in worksheet if s.asks and not (own and _part_alike(own, s))]
    splits = sorted([*([own] if own else []), *others[:_MOST_RIVALS]], key=lambda s: -s.gain)
    if not splits:
        return view
    shown = next((s for s in others if names.index(s.column) == column), own or splits[0])
    rivals = [_rival(s, names.index(s.column), splits[0].gain, own, shown) for s in splits]
    rows, whole = grown.worksheets.rows_at(node), sample.table[shown.column]
    most = _MOST_LABELS if whole.kind == "categorical" else _MOST_BARS
    bars = bars_of(whole.take(rows), most, sample.labels.take(rows))
    view = replace(view, rivals=rivals, at=names.index(shown.column), column=whole, bars=bars)
    return _with_cuts(view, grown, shown.asks)


def _part_alike(one: Split, other: Split) -> bool:
    """As do a midpoint and the round threshold that the tree has in its place."""
    return one.column == other.column and sorted(one.counts.tolist()) == sorted(
        other.counts.tolist()
    )


def _rival(
    split: Split, column: int, best: float, own: Split | None, shown: Split
) -> RivalQuestion:
    assert split.asks is not None
    text = _("{question}?", question=captions.question_caption(split.asks))
    share = max(0, split.gain / best) if best > 0 else 0
    return RivalQuestion(column, text, figure_text(split.gain), share, split is own, split is shown)


def _with_cuts(view: NodeView, grown: Grown, question: Question | None) -> NodeView:
    if isinstance(question, Subset) and isinstance(view.bars, LabelBars) and view.column:
        labels = (view.column.categories[code] for code in view.bars.codes)
        return replace(view, ticked=tuple(str(x) for x in labels if question.branch(x) == 0))
    if not isinstance(view.bars, NumberBars) or view.column is None:
        return view
    spec = view.column.spec
    thresholds = grown.worksheets.midpoints(spec.name, view.sheet.node, _MOST_CUTS).thresholds
    if view.bars.are_whole:  # 16 parts whole numbers as 16.5 does, and is plainer.
        thresholds = np.floor(thresholds)
    at = len(thresholds) // 2
    if isinstance(question, Threshold):
        thresholds = np.union1d(thresholds, [question.threshold])
        at = int(np.searchsorted(thresholds, question.threshold))
    cuts = [CutStop(value_text(spec, cut), view.bars.place(cut)) for cut in thresholds.tolist()]
    return replace(view, cuts=cuts, cut=at)


def fixed_answers(grown: Grown) -> dict[int, Label]:
    """The leaves whose answer the outline gave, which a later edit must keep."""
    recipe = grown.job.recipe
    table = with_pools(grown.dataset.sample.table, recipe)
    outline = outline_of(recipe, table, grown.job.problem.target)
    given = () if outline is None else given_nodes(outline, grown.fit.tree.shape)
    return {
        n: line.answer for n, line in given if isinstance(line, Leaf) and line.answer is not None
    }
