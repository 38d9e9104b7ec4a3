"""Every picture of a result as a file of its own, for a paper or a slide."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, TypeAlias, assert_never

from ramita.files import replacing
from ramita.metrics import Evaluation
from ramita.plot.marks import Scene
from ramita.plot.svg import as_svg
from ramita.plot.tree.folding import MOST_LEAVES
from ramita.plot.tree.scene import scene_of
from ramita.report import charts
from ramita.study import Comparison, Study
from ramita.study.checking import Check

PictureFormat = Literal["png", "svg", "pdf"]
Pictured: TypeAlias = Study | Comparison | Check | Evaluation
_PRINT_SHARPNESS = 4
"""A chart is then 1,600 pixels wide: a journal's column at over 300 dots an inch."""


def pictures_of(result: Pictured) -> dict[str, Scene]:
    """By the stem of each one's file: its trees, if it has any, and the report's charts."""
    found = {chart.name: chart.scene for chart in _charts_of(result)}
    if isinstance(result, Evaluation):
        return found
    trees = {"tree": result.tree}
    if isinstance(result, Study):
        trees |= {f"alternative_{at}": each.tree for at, each in enumerate(result.alternatives, 1)}
    if isinstance(result, Comparison) and result.expert is not None:
        trees["expert"] = result.expert
    return {name: scene_of(tree, 0, MOST_LEAVES) for name, tree in trees.items()} | found


def save_pictures(pictures: dict[Path, Scene], kind: PictureFormat) -> None:
    for path, scene in pictures.items():
        with replacing(path) as draft:
            draft.write_bytes(_contents(scene, kind))


def _charts_of(result: Pictured) -> Iterator[charts.CaptionedChart]:
    match result:
        case Study():
            yield from _charts_of(result.validation.held_out)
            yield from charts.of_study(result)
        case Comparison():
            yield from _charts_of(result.models["tree"])
            yield from charts.of_rivals(result)
        case Check():
            yield from _charts_of(result.validation) if result.validation else ()
        case Evaluation():
            yield charts.of_matrix(result)
            yield from charts.of_scores(result)
            yield from charts.of_decisions(result)
            yield from charts.of_groups(result)
        case _:
            assert_never(result)


def _contents(scene: Scene, kind: PictureFormat) -> bytes:
    if kind == "svg":
        return as_svg(scene).encode()
    from ramita.plot.artists import drawn  # Here, since SVG needs no matplotlib.

    return drawn(scene, kind, _PRINT_SHARPNESS)
