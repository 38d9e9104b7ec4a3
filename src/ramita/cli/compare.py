"""`ramita compare`: the tree beside less readable models."""

from typing import TYPE_CHECKING, Any

import click

from ramita.cli.charts import chart_options, save_charts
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
from ramita.options.study import ONLY_FOR_LEARN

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
@click.option("--target", metavar=_("COL"), required=True, help=_("The column to predict."))
@flags_of(TreeOptions)
@flags_of(StudyOptions, but=ONLY_FOR_LEARN)
@report_option
@chart_options
@json_option
@reading_options
def command(
    data: str, report: str | None, as_json: bool, reading: "ReadOptions", **flags: Any
) -> None:
    from ramita.report.terminal.comparison import comparison_view
    from ramita.study import compare

    check_outputs([data], report=report)
    with progress(_("Comparing")) as advance:
        comparison = compare(data, progress=advance, **keywords(flags), **changed(reading))
        if report is not None:
            comparison.to_html(report)
    save_charts(comparison)
    print_notes(comparison.notes)
    if as_json:
        print_json(comparison.to_dict())
    else:
        print_result(comparison_view(comparison))
