"""`ramita learn`: a table in; a tree and its verdict out."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ramita.cli.charts import chart_options, save_charts
from ramita.cli.cluster import OnCluster, also_logged, cluster_options
from ramita.cli.flags import CommandWithSections, flags_of, keywords
from ramita.cli.output import (
    check_outputs,
    ending,
    json_option,
    print_json,
    print_notes,
    print_result,
    progress,
    report_option,
)
from ramita.cli.reading import reading_options
from ramita.cluster import refusal
from ramita.messages import _
from ramita.options import StudyOptions, TreeOptions, changed
from ramita.options.study import MOST_ALTERNATIVES

if TYPE_CHECKING:
    from ramita.read import ReadOptions


@click.command(
    cls=CommandWithSections,
    short_help=_("Learn a small tree from a table, and judge it on unseen rows."),
    help=_(
        "Learn the smallest tree that predicts a column of DATA well, and judge it on rows that it "
        "has not seen. DATA is a CSV, Excel, OpenDocument, SPSS, Stata, SAS, ARFF or Parquet "
        "file."
    ),
)
@click.argument("data", metavar=_("DATA"))
@click.option("--target", metavar=_("COL"), required=True, help=_("The column to predict."))
@flags_of(TreeOptions)
@flags_of(StudyOptions)
@click.option("--test", metavar=_("FILE"), help=_("Judge on this table, in place of folds."))
@click.option(
    "--out",
    metavar=_("FILE"),
    callback=ending(".json"),
    help=_("Save the tree, for predict, show and export."),
)
@report_option
@chart_options
@click.option("--full", is_flag=True, help=_("Print every branch, category, segment and figure."))
@click.option("--learning-curve", is_flag=True, help=_("Also find out if more rows would help."))
@json_option
@cluster_options
@reading_options
def command(
    data: str,
    test: str | None,
    out: str | None,
    report: str | None,
    full: bool,
    learning_curve: bool,
    as_json: bool,
    cluster: OnCluster | None,
    reading: "ReadOptions",
    **flags: Any,
) -> None:
    from ramita.report.sentences.aims import other_notes
    from ramita.report.terminal.study import study_view
    from ramita.study import learn

    check_outputs([data, test, flags["start"]], model=out, report=report)
    beside = _files_beside(out, flags["alternatives"] or 0)
    for path in beside:
        check_outputs([data, test], model=path)
    if cluster and learning_curve:
        raise refusal("--learning-curve")
    with progress(_("Learning")) as advance:
        given = keywords(flags) | changed(reading)
        if cluster:
            given |= {"workers": cluster.workers, "scheduler": cluster.scheduler}
        study = learn(
            data, test=test, progress=also_logged(advance) if cluster else advance, **given
        )
        if not learning_curve:  # Or a report would trace it, with more fits than all the rest.
            study = replace(study, validation=replace(study.validation, trace_learning=None))
        if out is not None:
            study.tree.save(out)
            for alternative, path in zip(study.alternatives, beside, strict=False):
                alternative.tree.save(path)
        if report is not None:
            study.to_html(report)
        # Here, under the bar, since the learning curve's fits happen on first use.
        result = study.to_dict(learning_curve=learning_curve) if as_json or learning_curve else None
    save_charts(study)
    print_notes(study.notes if as_json else other_notes(study.notes))
    if as_json:
        print_json(result)
    else:
        print_result(study_view(study, full=full, learning_curve=learning_curve))


def _files_beside(out: str | None, alternatives: int) -> list[Path]:
    """`model.alt1.json`, `model.alt2.json`, … beside `model.json`."""
    if out is None:
        return []
    path, numbers = Path(out), range(1, min(alternatives, MOST_ALTERNATIVES) + 1)
    return [path.with_name(f"{path.stem}.alt{number}{path.suffix}") for number in numbers]
