"""`ramita splits`: the questions that compete at a node, and their arithmetic."""

from typing import TYPE_CHECKING, Any

import click

from ramita.cli.flags import CommandWithSections, flags_of, keywords
from ramita.cli.output import (
    check_outputs,
    json_option,
    print_json,
    print_notes,
    print_result,
    progress,
    report_option,
)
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
@click.option("--steps", is_flag=True, help=_("Work through the whole tree, node by node."))
@click.option("--full", is_flag=True, help=_("Print every node, column, category and class."))
@report_option
@json_option
@flags_of(TreeOptions, "textbook", "positive", "criterion", "branching")
@flags_of(TreeOptions, "max_depth", "min_samples_leaf", "class_weight")
@flags_of(StudyOptions, "ignore", "keep", "weight", "count")
@reading_options
def command(
    data: str, report: str | None, as_json: bool, reading: "ReadOptions", **flags: Any
) -> None:
    from ramita.explain import Walkthrough
    from ramita.report.terminal.worksheet import walkthrough_view, worksheet_view
    from ramita.study.splits import rank_splits

    check_outputs([data, flags["model"]], report=report)
    with progress(_("Counting")):
        result = rank_splits(data, **keywords(flags), **changed(reading))
        if report is not None:
            result.to_html(report)
    print_notes(result.notes)
    if as_json:
        print_json(result.to_dict())
    elif isinstance(result, Walkthrough):
        print_result(walkthrough_view(result))
    else:
        print_result(worksheet_view(result))
