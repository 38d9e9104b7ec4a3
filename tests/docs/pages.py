"""Running the examples of the manual. To write today's output into its pages:

    python -m tests.docs.pages [PAGE ...]

A page runs from top to bottom in a copy of the example tables or, if it says `ramita examples`, in
an empty folder. Of a block that installs, the `ramita` commands are run here and the rest by CI.

| block     | is                                                                             |
| --------- | ------------------------------------------------------------------------------ |
| `python`  | run, with the names that the page's earlier blocks made                        |
| `sh`      | run, and must succeed                                                          |
| `console` | `$ ramita` commands, each with what it prints. One `…` line marks a cut.       |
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
from itertools import dropwhile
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
    """A command and its output, cut after as many lines as before, and resumed at the same word."""
    command, shown = prompt[1], prompt[2].splitlines()
    lines = _output_of(command)
    if _CUT in shown:
        cut = shown.index(_CUT)
        word = " ".join(shown[cut + 1 :]).split()[:1]
        rest = dropwhile(lambda line: line.split()[:1] != word, lines[cut:]) if word else []
        lines = [*lines[:cut], _CUT, *rest]
    return "".join(f"{line.rstrip()}\n" for line in [f"$ {command}", *lines])


if __name__ == "__main__":
    commands = flags.with_todays_flags(flags.PAGE.read_text(encoding="utf-8"))
    flags.PAGE.write_text(commands, encoding="utf-8", newline="\n")
    for page in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
        if "```console" in page.read_text(encoding="utf-8"):
            page.write_text(rerun(page), encoding="utf-8", newline="\n")
