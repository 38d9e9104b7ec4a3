"""`ramita check`: does a saved tree still hold on new rows?"""

from typing import TYPE_CHECKING, Any

import click

from ramita.cli.charts import chart_options, save_charts
from ramita.cli.cluster import OnCluster, also_logged, cluster_options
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
from ramita.options import StudyOptions, changed

if TYPE_CHECKING:
    from ramita.read import ReadOptions


@click.command(
    cls=CommandWithSections,
    short_help=_("Check that a saved tree still holds on new rows."),
    help=_(
        "Check a saved tree on new rows. If DATA has the target's column, its figures then and "
        "now are compared. With or without it, so are the columns that the tree asks about."
    ),
)
@click.argument("model", metavar=_("MODEL"))
@click.argument("data", metavar=_("DATA"))
@flags_of(StudyOptions, "weight", "count")
@click.option("--by", metavar=_("COL"), help=_("Give the figures for each group of this column."))
@report_option
@chart_options
@click.option("--full", is_flag=True, help=_("Print every leaf of a large tree."))
@json_option
@cluster_options
@reading_options
def command(
    model: str,
    data: str,
    report: str | None,
    full: bool,
    as_json: bool,
    cluster: OnCluster | None,
    reading: "ReadOptions",
    **flags: Any,
) -> None:
    from ramita.report.terminal.check import check_view
    from ramita.study.checking import check

    check_outputs([model, data], report=report)
    given = keywords(flags) | changed(reading)
    with progress(_("Evaluating")) as advance:
        if cluster:
            given |= {"workers": cluster.workers, "scheduler": cluster.scheduler}
        result = check(model, data, progress=also_logged(advance), **given)
    if report is not None:
        result.to_html(report)
    save_charts(result)
    print_notes(result.notes)
    if as_json:
        print_json(result.to_dict())
    else:
        print_result(check_view(result, full=full))
