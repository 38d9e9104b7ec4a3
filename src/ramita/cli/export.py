"""`ramita export`: a saved tree, to be read or run elsewhere."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ramita.cli.output import check_outputs, force_option, print_notes
from ramita.cli.usage import choice
from ramita.errors import RamitaError
from ramita.files import replacing
from ramita.messages import Note, _, listed, option

if TYPE_CHECKING:
    from ramita.tree import Tree

_FORMS = ("rules", "outline", "python", "excel", "sql", "dot", "svg", "png", "onnx", "xlsx")
_BY_SUFFIX = {".txt": "rules", ".py": "python", ".gv": "dot"} | {f".{f}": f for f in _FORMS[4:]}
_TAKEN_BY = {
    "output": ("python", "sql", "onnx", "excel"),
    "clean": ("python", "sql", "onnx", "excel"),
    "dialect": ("sql",),
    "positive": ("python", "sql", "excel"),
}


@click.command(
    short_help=_("Write a saved tree as rules, code, a picture or a workbook."),
    help=_(
        "Write a saved tree as rules, a Python module, a SQL expression, an ONNX model, a "
        "picture, one Excel formula (excel) or a workbook to hand over (xlsx). Those that run give "
        "what predict does, on a table like the training file."
    ),
    epilog=_("The SQL goes in a query: SELECT *, CASE … END AS prediction FROM my_table"),
)
@click.argument("model", metavar=_("MODEL"))
@click.option(
    "--to", type=choice(*_FORMS), help=_("What to write. Default: by the ending of --out.")
)
@click.option(
    "--output",
    type=choice("label", "probability", "leaf"),
    help=_("What Python, SQL, ONNX or the Excel formula gives for a row. Default: label."),
)
@click.option(
    "--dialect",
    metavar=_("NAME"),
    help=_("For SQL: sqlite (the default), postgres, duckdb, mysql, sqlserver or bigquery."),
)
@click.option("--positive", metavar=_("LABEL"), help=_("The class whose probability is given."))
@click.option(
    "--clean",
    is_flag=True,
    default=None,
    help=_("Your table has names and values as the tree shows them, not as its file had them."),
)
@click.option("--out", metavar=_("FILE"), help=_("Write to this file, not to the screen."))
@force_option
def command(model: str, to: str | None, out: str | None, **flags: Any) -> None:
    from ramita import export
    from ramita.tree import load

    form = to or _form_of(out)
    options = {name: value for name, value in flags.items() if value is not None}
    _check(form, options, out)
    check_outputs([model], **{form: out})
    tree = load(model)
    contents: str | bytes = getattr(export, f"to_{form}")(tree, **options)
    print_notes(_notes(tree, form, options))
    # As bytes, since Windows would change a line break that is a part of a label.
    encoded = contents.encode(errors="replace") if isinstance(contents, str) else contents
    if out is None:
        click.echo(encoded, nl=False)
    else:
        with replacing(out) as draft:
            draft.write_bytes(encoded)


def _form_of(out: str | None) -> str:
    if (form := _BY_SUFFIX.get(Path(out or "").suffix.lower())) is None:
        raise RamitaError(_("Say what to write, with --to: {forms}.", forms=", ".join(_FORMS)))
    return form


def _check(form: str, options: dict[str, str], out: str | None) -> None:
    for name, forms in _TAKEN_BY.items():
        if name in options and form not in forms:
            raise RamitaError(_("{name} is only for {use}.", name=option(name), use=listed(forms)))
    if form in ("png", "onnx", "xlsx") and out is None and sys.stdout.isatty():
        raise RamitaError(_("This is not text. Add --out tree.{form}.", form=form))


def _notes(tree: "Tree", form: str, options: dict[str, str]) -> list[Note]:
    from ramita.export.outputs import positive_class

    notes = []
    if form == "excel":
        message = _(
            "Paste the formula into an empty column of a sheet that has its headings in row 1, "
            "and fill it down."
        )
        notes.append(Note("excel_formula", message))
    chooses = form in _TAKEN_BY["positive"] and "positive" not in options
    at = positive_class(tree, None) if chooses and options.get("output") == "probability" else None
    if at is not None:
        message = _(
            "The probability is that of “{label}”. For another class, add --positive.",
            label=str(tree.classes[at]),
        )
        notes.append(Note("positive_class", message))
    return notes
