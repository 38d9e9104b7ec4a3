"""Running the examples of the manual. To write today's output into its pages:

    python -m tests.docs.pages [PAGE ...]

A page runs from top to bottom in a copy of the example tables or, if it says `ramita examples`, in
an empty folder. Of a block that installs, the `ramita` commands are run here and the rest by CI.

| block     | is                                                                             |
| --------- | ------------------------------------------------------------------------------ |
| `python`  | run, with the names that the page's earlier blocks made                        |
| `sh`      | run, and must succeed                                                          |
| `console` | `$ ramita` commands, each with what it prints. A `…` line marks a cut.         |
| any other | left alone, as is a block under a line `<!-- not run: the reason -->`          |
"""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from contextlib import chdir, contextmanager, redirect_stdout
from itertools import dropwhile, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from ramita.cli import main
from ramita.examples import EXAMPLES
from tests.docs import flags

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(
    r"^(?P<excuse><!-- not run: .+ -->\n)?```(?P<kind>\w*)\n(?P<code>(?:.*\n)*?)```$", re.MULTILINE
)
_DATA = ROOT.parent / "shared" / "data"
PUBLIC_TABLES = [*_DATA.glob("wild/*"), _DATA / "uci/diabetes.arff", _DATA / "uci/heart-c.arff"]
_PROMPT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
_PLAIN_COMMAND = re.compile(r"ramita [^|<>&;$\\]*")
_CUT = "…"


@contextmanager
def among_examples(public=False, empty=False):
    with TemporaryDirectory() as folder:
        for table in PUBLIC_TABLES if public else ():
            shutil.copy(table, folder)
        for table in () if empty else EXAMPLES.glob("*.csv"):
            shutil.copy(table, folder)
        with chdir(folder), patch.object(sys, "path", [folder, *sys.path]):
            yield


def is_a_job(page):
    """Such a page needs the public data sets, and test_jobs.py checks what it makes."""
    return "<!-- uses the public tables -->" in page.read_text(encoding="utf-8")


def rerun(page, then=None):
    """Run the page's blocks, and give its text with today's output. `then` is called among the
    files that it made."""
    names = {"__name__": "__main__"}

    def run(block):
        kind, code = None if block["excuse"] else block["kind"], block["code"]
        if kind == "python":
            # Blank lines in front, so that a traceback gives the page's line numbers.
            above = "\n" * block.string.count("\n", 0, block.start("code"))
            exec(compile(above + code, page, "exec"), names)
        elif kind == "sh":
            _run_script(code)
        elif page.name == "README.md" and "it installs" in (block["excuse"] or ""):
            _run_script("\n".join(re.findall(r"^ramita .*", code, re.MULTILINE)))
        elif kind == "console":
            return f"```console\n{_PROMPT.sub(_with_output, code)}```"
        return block[0]

    language = "es" if page.name.endswith(".es.md") else "en"
    text = page.read_text(encoding="utf-8")
    folder = among_examples(is_a_job(page), empty="\nramita examples\n" in text)
    with folder, patch.dict(os.environ, LANGUAGE=language):
        text = BLOCK.sub(run, text)
        if then:
            then()
    return text


def _run_script(script):
    lines = [line for line in script.splitlines() if shlex.split(line.rstrip("\\"), comments=True)]
    if all(_PLAIN_COMMAND.fullmatch(line.partition(" # ")[0]) for line in lines):
        for line in lines:
            _output_of(line)
    else:
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
        shell = ["bash", "-euo", "pipefail", "-c", script]
        subprocess.run(shell, check=True, env={**os.environ, "PATH": path})


def _output_of(command):
    """Run `ramita` in this process, which saves loading it again."""
    program, *words = shlex.split(command, comments=True)
    assert program == "ramita", command
    with redirect_stdout(io.TextIOWrapper(io.BytesIO())) as printed:
        assert main(words) == 0, command
    printed.seek(0)
    return printed.read().splitlines()


def _with_output(prompt):
    """A command and its output, cut where the page cuts it."""
    command, pieces = prompt[1], re.split(rf"(?m)^{_CUT}\n", prompt[2])
    rest, kept = _output_of(command), [f"$ {command}"]
    for piece, following in pairwise(map(str.splitlines, pieces)):
        length = _length_of(piece, rest)
        kept += [*rest[:length], _CUT]
        rest = _resumed(following, rest[length:])
    return "".join(f"{line.rstrip()}\n" for line in [*kept, *rest])


def _length_of(piece, lines):
    """As many lines as before or, if the piece ends with an empty one, as many paragraphs."""
    if piece[-1:] != [""]:
        return len(piece)
    ends = [number for number, line in enumerate(lines, 1) if not line]
    return ends[piece.count("") - 1]


def _resumed(piece, lines):
    """From the next line that starts with the piece's first two words."""
    words = " ".join(piece).split()[:2]
    rest = list(dropwhile(lambda line: line.split()[:2] != words, lines)) if words else []
    assert rest or not words, f"No line now starts with {words}."
    return rest


if __name__ == "__main__":
    commands = flags.with_todays_flags(flags.PAGE.read_text(encoding="utf-8"))
    flags.PAGE.write_text(commands, encoding="utf-8", newline="\n")
    for page in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
        if "```console" in page.read_text(encoding="utf-8"):
            page.write_text(rerun(page), encoding="utf-8", newline="\n")
