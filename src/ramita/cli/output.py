"""Where commands write: results to standard output; notes and progress to standard error."""

import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ramita.errors import RamitaError
from ramita.files import FilePath, holds_output, refuse_overwriting, refuse_unwritable
from ramita.messages import Note, _
from ramita.messages.escaping import legible

if TYPE_CHECKING:
    from rich.console import RenderableType

_TELLING_ENDINGS = {
    *(".json", ".html", ".pdf", ".docx", ".png", ".jpg", ".svg", ".dot"),
    *(".sql", ".py", ".onnx", ".csv", ".xlsx"),
}
_FORCED = "ramita.force"


# These are functions because this module loads before the language is chosen.
def json_option(command: Callable[..., None]) -> Callable[..., None]:
    text = _("Print JSON, for programs.")
    return click.option("--json", "as_json", is_flag=True, help=text)(command)


def report_option(command: Callable[..., None]) -> Callable[..., None]:
    text = _("Write a report: one HTML page that needs no network.")
    report = click.option("--report", metavar=_("FILE"), help=text, callback=ending(".html"))
    return report(force_option(command))


def force_option(command: Callable[..., None]) -> Callable[..., None]:
    """For a command that writes files. Only `check_outputs` reads it; `report_option` adds it."""
    return click.option(
        "--force",
        is_flag=True,
        expose_value=False,
        callback=lambda ctx, param, forced: ctx.meta.update({_FORCED: forced}),
        help=_("Replace a file even if it is not an earlier output of this kind."),
    )(command)


def ending(own: str) -> Callable[[click.Context, click.Parameter, str | None], str | None]:
    """A flag's callback. It refuses a name such as `tree.png` for what is no picture."""

    def check(ctx: click.Context, param: click.Parameter, path: str | None) -> str | None:
        if (other := Path(path or "").suffix.lower()) in _TELLING_ENDINGS - {own}:
            raise RamitaError(
                _(
                    "{flag} writes {own}, not {other}. A page comes from --report; a picture, SQL "
                    "or code from ramita export; and predictions from ramita predict.",
                    flag=param.opts[0],
                    own=own,
                    other=other,
                )
            )
        return path

    return check


def print_result(result: "RenderableType") -> None:
    from ramita.report.terminal import show

    show(result, sys.stdout)


def print_json(value: object) -> None:
    click.echo(json.dumps(_finite(value), indent=2, ensure_ascii=False, allow_nan=False))


def print_notes(notes: Iterable[Note]) -> None:
    from ramita.report.terminal import note_lines, show

    if lines := note_lines(notes):
        show(lines, sys.stderr)


def print_error(message: str) -> None:
    lines = _("Error: {message}", message=message).split("\n")
    with suppress(OSError):  # With nowhere to say it, the exit status still does.
        click.echo("\n".join(map(legible, lines)), err=True)


def check_outputs(inputs: Sequence[FilePath | None], **outputs: FilePath | None) -> None:
    """Refuse now, not after long work, a file that can't be written or would replace another.

    Each keyword is a kind of output, as `files.holds_output` knows them: `model=out`.
    """
    paths = {kind: Path(output) for kind, output in outputs.items() if output is not None}
    for kind, path in paths.items():
        refuse_overwriting(path, *inputs)
        if path.is_dir() or not path.parent.is_dir():
            raise RamitaError(
                _("Can't write {path}: name a file in a folder that exists.", path=path)
            )
        if not path.is_file():
            continue
        refuse_unwritable(path)
        would_be_lost = path.stat().st_size and not holds_output(path, kind)
        if would_be_lost and not click.get_current_context().meta.get(_FORCED):
            raise RamitaError(
                _(
                    "{path} exists, and is not an earlier output of this kind: it would be lost. "
                    "Choose another name or, to replace it, add --force.",
                    path=path,
                )
            )
    if len({path.resolve() for path in paths.values()}) < len(paths):
        raise RamitaError(_("Each output needs a file of its own."))


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """On a terminal, show a bar while the block runs. Gives `advance(done, total)`."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _finite(value: object) -> object:
    """JSON has no NaN or infinity: an undefined number is `null`."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
