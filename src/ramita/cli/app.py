"""`ramita app`: the whole job in a browser."""

import webbrowser
from threading import Thread

import click

from ramita.cli.output import check_outputs, force_option
from ramita.cli.usage import LANGUAGE
from ramita.messages import _


@click.command(
    short_help=_("Do it all in your browser, with no commands."),
    help=_(
        "Open Ramita in your browser, perhaps with the table or the saved model DATA. It runs on "
        "this computer alone, and needs no network."
    ),
)
@click.argument("data", metavar=f"[{_('DATA')}]", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help=_("The port to listen on. Default: any that is free."),
)
@click.option("--no-browser", is_flag=True, help=_("Only print the address."))
@click.option(
    "--shortcut", is_flag=True, help=_("Only put an icon on the desktop, to start it from there.")
)
@force_option
@click.pass_context
def command(
    context: click.Context, data: str | None, port: int, no_browser: bool, shortcut: bool
) -> None:
    if shortcut:
        _make_shortcuts()
        return
    from ramita.app.server import running

    with running(data, port, context.meta.get(LANGUAGE)) as server:
        click.echo(server.address)
        click.echo(_("Ramita is running. To stop, press Quit on the page, or Ctrl-C."), err=True)
        if not no_browser:  # On a thread, since some browsers don't return until they are closed.
            Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        server.wait()


def _make_shortcuts() -> None:
    from ramita.app.shortcut import shortcut_paths, write_shortcut

    for path in shortcut_paths():
        check_outputs([], shortcut=path)
        write_shortcut(path)
        click.echo(_("To start Ramita, open {path}.", path=path), err=True)
