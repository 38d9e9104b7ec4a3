"""The pieces that every display is made of. Users' text is never markup, and is never cropped."""

import io
from collections.abc import Iterable, Sequence
from typing import IO

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from ramita.messages import Message, Note, _
from ramita.messages.escaping import legible, printable

WIDTH = 100
"""Of text that goes to a file or a string, and the most that a wide terminal is given."""
# rich would break a line at the no-break spaces of `12 345` and `81,8 %`. While it lays text out,
# they are two characters that `legible` never leaves in it.
_NO_BREAK, _STAND_INS = "\xa0\u202f", "\ufffe\uffff"
_TIED, _UNTIED = str.maketrans(_NO_BREAK, _STAND_INS), str.maketrans(_STAND_INS, _NO_BREAK)


def harmless(text: object) -> str:
    """`text` in the current language, with control characters spelt out: `\\n`, `\\x1b`."""
    return legible(text.again() if isinstance(text, Message) else text)


def plain(text: object, style: str = "") -> Text:
    if isinstance(text, Text):
        return text
    return Text(harmless(text).translate(_TIED), style, overflow="fold")


def prose(*sentences: object) -> Text | None:
    """The sentences that aren't `None`, as one paragraph, if there are any."""
    said = [harmless(sentence) for sentence in sentences if sentence is not None]
    return plain(" ".join(said)) if said else None


def heading(text: object) -> Text:
    return plain(text, "bold")


def titled(title: object, *sentences: object) -> Text:
    """A paragraph that opens in bold."""
    return Text.assemble(heading(title), " ", prose(*sentences) or "", overflow="fold")


def indented(*parts: RenderableType | None) -> RenderableType:
    return Padding(Group(*(part for part in parts if part is not None)), (0, 0, 0, 2), expand=False)


def section(title: object, *parts: RenderableType | None) -> RenderableType:
    return Group(heading(title), indented(*parts))


def paragraphs(*parts: RenderableType | None) -> RenderableType:
    """The parts that aren't `None`, with an empty line between them."""
    spaced = [piece for part in parts if part is not None for piece in (Text(), part)]
    return Group(*spaced[1:])


def grid(
    headings: Sequence[object] | None, rows: Iterable[Sequence[object]], align: str = ""
) -> Table:
    """A table with no rules. `align` has an `l` or `r` for each column; by default, `lrrr…`."""
    cells = [[plain(cell) for cell in row] for row in rows]
    table = Table(box=None, pad_edge=False, show_header=headings is not None, header_style="dim")
    titles = headings or [""] * max(map(len, cells), default=0)
    for title, side in zip(titles, (align or "l").ljust(len(titles), "r"), strict=False):
        table.add_column(plain(title), justify="left" if side == "l" else "right", overflow="fold")
    for row in cells:
        table.add_row(*row)
    return table


def note_lines(notes: Iterable[Note]) -> RenderableType | None:
    """A line for each, if there are any."""
    lines = Table.grid(padding=(0, 1))
    for note in notes:
        lines.add_row(plain(_("Note:"), "yellow"), plain(note))
    return lines if lines.row_count else None


def show(renderable: RenderableType, file: IO[str]) -> None:
    """Write to `file`: in colour and to its width, if it is a terminal."""
    console = Console(
        file=file,
        force_terminal=file.isatty(),
        force_jupyter=False,
        markup=False,
        emoji=False,
        highlight=False,
    )
    console.width = min(console.width, WIDTH) if console.is_terminal else WIDTH
    lines = Segment.split_lines(console.render(renderable))
    console.print(Segments(piece for line in lines for piece in _trimmed(line)), crop=False)


def as_text(renderable: RenderableType) -> str:
    """What `show` would write to a file, for `__str__`."""
    file = io.StringIO()
    show(renderable, file)
    return printable(file.getvalue().rstrip("\n"))


def _trimmed(line: list[Segment]) -> list[Segment]:
    """A line without the spaces that rich pads it with, and with its end."""
    while line and not line[-1].text.strip(" "):
        line.pop()
    if line:
        line[-1] = Segment(line[-1].text.rstrip(" "), line[-1].style)
    return [*(Segment(each.text.translate(_UNTIED), each.style) for each in line), Segment.line()]
