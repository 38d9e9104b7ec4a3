"""`ramita compare`: the tree beside less readable models."""

from typing import TYPE_CHECKING, Any

import click

from ramita.cli.growing import CommandWithSections, keywords, problem_options, tree_options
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

if TYPE_CHECKING:
    from ramita.read import ReadOptions


@click.command(
    cls=CommandWithSections,
    short_help=_("Compare the tree with less readable models."),
    help=_(
        "What does readability cost? Judge the tree, k-nearest neighbours, logistic regression and "
        "a random forest on the same folds of DATA, all with the same costs or recall target."
    ),
)
@click.argument("data", metavar=_("DATA"))
@problem_options
@report_option
@json_option
@tree_options
@reading_options
def command(
    data: str, report: str | None, as_json: bool, reading: "ReadOptions", **flags: Any
) -> None:
    from ramita.read import read_table
    from ramita.report.terminal.comparison import comparison_view
    from ramita.study import compare

    check_outputs([data], report=report)
    with progress(_("Comparing")) as advance:
        table = read_table(data, reading, unused=flags["ignore"])
        comparison = compare(table, progress=advance, **keywords(flags))
        if report is not None:
            comparison.to_html(report)
    print_notes(comparison.notes)
    if as_json:
        print_json(comparison.to_dict())
    else:
        print_result(comparison_view(comparison))
