"""`ramita evaluate`: judge any classifier from a file of its predictions."""

from typing import TYPE_CHECKING, Any

import click

from ramita.cli.charts import chart_options, save_charts
from ramita.cli.cluster import OnCluster, cluster_options
from ramita.cli.flags import flags_of, keywords
from ramita.cli.numbers import Number
from ramita.cli.output import (
    check_outputs,
    json_option,
    print_json,
    print_notes,
    print_result,
    report_option,
)
from ramita.cli.reading import reading_options
from ramita.errors import RamitaError
from ramita.messages import _
from ramita.options import StudyOptions, TreeOptions

if TYPE_CHECKING:
    from ramita.read import ReadOptions


@click.command(
    short_help=_("Judge any classifier from a file of its predictions."),
    help=_(
        "Judge any classifier from DATA, which has the true labels and the model's predicted "
        "labels, its scores or both. Every figure comes with a 95% interval."
    ),
)
@click.argument("data", metavar=_("DATA"))
@click.option("--truth", required=True, metavar="COL", help=_("The column of true labels."))
@click.option("--pred", metavar="COL", help=_("The column of predicted labels."))
@click.option(
    "--score",
    "scores",
    multiple=True,
    metavar="COL",
    help=_("The positive class's score. Repeat it to give a column for each class."),
)
@click.option(
    "--positive",
    multiple=True,
    metavar=_("LABEL"),
    help=_(
        "The class that precision, recall and the score are about. Default: 1, true, yes or sí. "
        "Several, as in 1,2,3,4, are set together against the rest."
    ),
)
@click.option(
    "--lower-is-positive",
    is_flag=True,
    default=None,
    help=_("A low score points to the positive class, as with haemoglobin for anaemia."),
)
@flags_of(StudyOptions, "weight", "count", "by")
@click.option(
    "--against",
    metavar="COL",
    help=_("A second model's labels or scores, to test which of the two is better."),
)
@click.option(
    "--threshold",
    type=Number(),
    help=_("With no --pred, the score from which a row is positive. Default: 0.5."),
)
@click.option(
    "--min-recall", type=Number(), help=_("The recall to find a threshold for. Default: 0.9.")
)
@flags_of(TreeOptions, "costs")
@click.option(
    "--label",
    "labels",
    multiple=True,
    metavar=_("LABEL"),
    help=_("Repeat it to list all the classes, in the order of the scores and of the matrix."),
)
@click.option("--transpose", is_flag=True, help=_("Put the predictions in the matrix's rows."))
@click.option("--arithmetic", is_flag=True, help=_("Show how each figure is worked out."))
@click.option(
    "--full", is_flag=True, help=_("Show every figure, with gains, calibration and net benefit.")
)
@report_option
@chart_options
@json_option
@cluster_options
@reading_options
def command(
    data: str,
    transpose: bool,
    arithmetic: bool,
    full: bool,
    report: str | None,
    as_json: bool,
    cluster: OnCluster | None,
    reading: "ReadOptions",
    **flags: Any,
) -> None:
    from ramita.report.terminal.evaluation import evaluation_view
    from ramita.study.evaluating import evaluate_table, predictions_table

    if flags["pred"] is None and not flags["scores"]:
        raise RamitaError(
            _("Give the model's labels with --pred, its scores with --score, or both.")
        )
    check_outputs([data], report=report)
    reading = reading.with_amounts(flags["weight"], flags["count"])
    if cluster:
        table, evaluation = None, cluster.evaluate(reading, **keywords(flags))
    else:
        table = predictions_table(data, reading, flags["truth"], flags["pred"])
        evaluation = evaluate_table(table, **keywords(flags))
    if report is not None:
        from ramita.report.html import write_report

        write_report(evaluation, report, table=table)
    save_charts(evaluation)
    print_notes(evaluation.notes)
    if as_json:
        print_json(evaluation.to_dict())
    else:
        view = evaluation_view(evaluation, transpose=transpose, arithmetic=arithmetic, full=full)
        print_result(view)
