"""`--charts FOLDER`: each of a report's pictures as a file."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ramita.cli.output import check_outputs
from ramita.errors import RamitaError
from ramita.files import cannot_write
from ramita.messages import _, ngettext
from ramita.messages.escaping import legible

if TYPE_CHECKING:
    from ramita.report.pictures import Pictured

_FOLDER, _FORMAT = "ramita.charts", "ramita.chart_format"


def chart_options(command: Callable[..., None]) -> Callable[..., None]:
    """Only `save_charts` reads them."""
    folder = click.option(
        "--charts",
        metavar=_("FOLDER"),
        expose_value=False,
        callback=_keep_folder,
        help=_("Save every chart in this folder, each as a file."),
    )
    kind = click.option(
        "--chart-format",
        type=click.Choice(["png", "svg", "pdf"], case_sensitive=False),
        default="png",
        expose_value=False,
        callback=lambda ctx, param, value: ctx.meta.update({_FORMAT: value}),
        help=_("The format of those files. By default, png."),
    )
    return folder(kind(command))


def save_charts(result: "Pictured") -> None:
    """If they were asked for. No file is written until all are known to be safe to write."""
    meta = click.get_current_context().meta
    if (folder := meta[_FOLDER]) is None:
        return
    from ramita.report.pictures import pictures_of, save_pictures

    kind = meta[_FORMAT]
    pictures = {folder / f"{name}.{kind}": scene for name, scene in pictures_of(result).items()}
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from error
    for path in pictures:
        check_outputs([], **{kind: path})
    save_pictures(pictures, kind)
    done = ngettext(
        "Wrote {n} chart to {path}.", "Wrote {n} charts to {path}.", len(pictures), path=folder
    )
    click.echo(legible(done), err=True)


def _keep_folder(ctx: click.Context, param: click.Parameter, name: str | None) -> None:
    """Refuse now, not after long work, a name that can't be a folder."""
    ctx.meta[_FOLDER] = folder = None if name is None else Path(name)
    if folder is None or folder.is_dir():
        return
    names_a_picture = folder.suffix.lower() in (".png", ".svg", ".pdf")
    if folder.exists() or names_a_picture or not folder.parent.is_dir():
        raise RamitaError(
            _(
                "--charts takes a folder, or a new one inside a folder that exists, not {path}. "
                "Choose the format with --chart-format.",
                path=folder,
            )
        )
