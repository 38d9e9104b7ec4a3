"""`ramita app`: the whole job in a browser. docs/app.md describes it.

It is a face over `study/` and the report's templates, and works out nothing of its own.
"""

import sys
import webbrowser

_IDLE_SECONDS = 12 * 3600


def main() -> None:
    """Start with no console, as from a shortcut: open the browser, and run until Quit is pressed.

    A file that was dropped on the shortcut comes as the first argument. Nobody can see a server
    whose page was closed, so it also stops after half a day without a request.
    """
    from ramita.app.server import running

    with running(sys.argv[1] if len(sys.argv) > 1 else None) as server:
        webbrowser.open(server.address)
        server.wait(_IDLE_SECONDS)
