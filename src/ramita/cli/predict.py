"""`ramita predict`: new rows, each with a saved tree's prediction."""

import sys
from functools import partial

import click

from ramita.cli.cluster import OnCluster, cluster_options
from ramita.cli.output import check_outputs, force_option, print_notes
from ramita.cli.reading import reading_options
from ramita.messages import _, ngettext, option
from ramita.read import ReadOptions


@click.command(help=_("Predict new rows with a saved tree. Prints them as CSV, with its answers."))
@click.argument("model", metavar=_("MODEL"))
@click.argument("data", metavar=_("DATA"))
@click.option(
    "--why", is_flag=True, help=_("Add a column with the reasons, and what would alter the answer.")
)
@click.option("--leaf", is_flag=True, help=_("Add a column with the number of each row's leaf."))
@click.option(
    "--anyway",
    is_flag=True,
    help=_("Predict even if a column that the tree asks about is empty, or unlike what it learnt."),
)
@click.option("--out", metavar=_("FILE"), help=_("Write a .csv, .tsv or .xlsx file for Excel."))
@force_option
@cluster_options
@reading_options
def command(
    model: str,
    data: str,
    why: bool,
    leaf: bool,
    anyway: bool,
    out: str | None,
    cluster: OnCluster | None,
    reading: ReadOptions,
) -> None:
    from ramita.export import predictions
    from ramita.export.spreadsheet import write_csv
    from ramita.read import read_rows
    from ramita.report.terminal import harmless
    from ramita.table.coverage import check_coverage
    from ramita.tree import load

    out = None if out == "-" else out
    if out is not None:
        check_outputs([model, data], predictions=out)
        predictions.check_format(out)
    tree = load(model)
    reading = predictions.reading_for(tree, reading)
    spell = harmless if out is None and sys.stdout.isatty() else None
    columns_of = partial(predictions.prediction_columns, tree, why=why, leaf=leaf, spell=spell)
    checked = () if anyway else tree.used_columns
    check = partial(check_coverage, specs=checked, flag=option("anyway", True))
    if cluster:
        written = cluster.predict(tree, reading, columns_of, check, out)
    else:
        rows = read_rows(data, reading)
        columns, source, written = columns_of(rows), rows.table.source, len(rows.table)
        print_notes([*rows.table.notes, *tree.notes_on(rows.table)])
        check(predictions.coverage_in(tree, rows))
        if out is None:
            write_csv(columns, sys.stdout.buffer, predictions.dialect_for(source, None))
        else:
            predictions.save_predictions(columns, out, source)
    if out is not None:
        done = ngettext(
            "Wrote {n:,} row to {path}.", "Wrote {n:,} rows to {path}.", written, path=out
        )
        click.echo(harmless(done), err=True)
