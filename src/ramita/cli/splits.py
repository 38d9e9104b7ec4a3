"""`ramita splits`: the questions that compete at a node, and their arithmetic."""

from typing import TYPE_CHECKING, Any

import click

from ramita.cli.flags import CommandWithSections, flags_of, keywords
from ramita.cli.output import json_option, print_json, print_notes, print_result, progress
from ramita.cli.reading import reading_options
from ramita.messages import _
from ramita.options import StudyOptions, TreeOptions, changed

if TYPE_CHECKING:
    from ramita.read import ReadOptions


@click.command(
    cls=CommandWithSections,
    short_help=_("Show the arithmetic behind a question."),
    help=_(
        "Work out each column's best question at one node of a tree: the class counts of each "
        "branch, their impurity, the gain and the winner. With --model, the tree's own options "
        "apply unless you give others."
    ),
)
@click.argument("data", metavar=_("DATA"))
@click.option("--target", metavar=_("COL"), help=_("The column to predict."))
@click.option("--model", metavar=_("FILE"), help=_("Explain this saved tree, grown on DATA."))
@click.option(
    "--node",
    type=int,
    metavar="N",
    help=_("A node of the model or, without one, of the textbook tree. Default: 0, the root."),
)
@click.option(
    "--midpoints",
    multiple=True,
    metavar=_("COL"),
    help=_("List every threshold of this numeric column. Can be repeated."),
)
@click.option("--full", is_flag=True, help=_("Print every column, category and class."))
@json_option
@flags_of(TreeOptions, "positive", "criterion", "branching", "min_samples_leaf", "class_weight")
@flags_of(StudyOptions, "ignore", "keep", "weight", "count")
@reading_options
def command(
    data: str, model: str | None, full: bool, as_json: bool, reading: "ReadOptions", **flags: Any
) -> None:
    from ramita.report.terminal.worksheet import worksheet_view
    from ramita.study.splits import rank_splits

    with progress(_("Counting")):
        sheet = rank_splits(data, model=model, **keywords(flags), **changed(reading))
    print_notes(sheet.notes)
    if as_json:
        print_json(sheet.to_dict())
    else:
        print_result(worksheet_view(sheet, full=full))
