"""`ramita examples`: the tables that the manual uses, copied to where the user works."""

from pathlib import Path

import click

from ramita.cli.output import print_notes, print_result
from ramita.errors import RamitaError
from ramita.examples import EXAMPLES
from ramita.files import replacing
from ramita.messages import Note, _, listed


@click.command(
    short_help=_("Copy the manual's example tables to a folder."),
    help=_(
        "Copy the manual's example tables to FOLDER, or to the current folder. A file that is "
        "already there is left as it is."
    ),
)
@click.argument("folder", metavar=_("[FOLDER]"), default=".")
def command(folder: str) -> None:
    from ramita.report.terminal.layout import grid, paragraphs, prose

    place = Path(folder)
    if not place.exists():
        place.mkdir(parents=True)
    elif not place.is_dir():
        raise RamitaError(_("{path} is a file, not a folder.", path=folder))
    tables, different = _tables(), []
    for name in (name for names in tables for name in names):
        contents, copy = (EXAMPLES / name).read_bytes(), place / name
        if not copy.exists():
            with replacing(copy) as draft:
                draft.write_bytes(contents)
        elif not copy.is_file() or copy.read_bytes() != contents:
            different.append(name)
    if different:
        message = _(
            "Other files already have these names, and were left as they are: {names}.",
            names=listed(different),
        )
        print_notes([Note("names_taken", message)])
    rows = [(", ".join(names), about) for names, about in tables.items()]
    first = _("Try: ramita learn penguins.csv --target species")
    print_result(paragraphs(grid(None, rows, "ll"), prose(first)))


def _tables() -> dict[tuple[str, ...], str]:
    return {
        ("penguins.csv",): _("344 real penguins (Gorman and Palmer Station LTER, CC0)"),
        ("customers.csv", "clientes.csv"): _("2,000 made-up customers of a gym, and who left"),
        ("heart.csv", "corazon.csv"): _("303 made-up patients, and who is sick"),
        ("weather.csv", "tiempo.csv"): _("the textbooks' 14 days, and whether to play"),
        ("exams.csv", "examenes.csv"): _("450 made-up students, and who passed"),
        ("scores.csv", "puntuaciones.csv"): _("twelve scores, for a ROC curve by hand"),
        ("diagnoses.csv", "diagnosticos.csv"): _("a model's answers beside the truth"),
        ("screening.csv", "cribado.csv"): _("two models' scores beside the truth"),
    }
