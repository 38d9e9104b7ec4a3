"""Do the main job, by commands and in the app, with the Ramita that this Python has installed."""

import csv
import json
import random
import re
import subprocess
import sysconfig
from contextlib import chdir
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener

PROGRAM = Path(sysconfig.get_path("scripts")) / "ramita"
SOURCE = Path(__file__).resolve().parents[1] / "src"
BROWSER = build_opener(ProxyHandler({}))
ROWS = 60


def ramita(line):
    return subprocess.check_output([PROGRAM, *line.split()], encoding="utf-8")


def check_contents():
    """The package has the source's files, with the kernel and the catalogues compiled."""
    package = distribution("ramita")
    assert ramita("--version").split() == ["ramita", package.version]
    assert any(file.name == "LICENSE" for file in package.files)
    made = {".pyc", ".so", ".pyd", ".po", ".mo"}
    kept = {file.relative_to(SOURCE) for file in SOURCE.rglob("*.*") if file.suffix not in made}
    installed = {Path(file) for file in package.files if file.parts[0] == "ramita"}
    assert {file for file in installed if file.suffix not in made} == kept


def write_table():
    """As Excel saves it in Spanish. Those over 50 who smoke are sick."""
    draw = random.Random(0)
    lines = ["años;peso;fuma;enfermo"]
    for _ in range(ROWS):
        age, smokes = draw.choice([30, 40, 60, 70]), draw.choice(["sí", "sí", "no"])
        sick = "sí" if age > 50 and smokes == "sí" else "no"
        lines.append(f"{age};{draw.randint(50, 99)},5;{smokes};{sick}")
    Path("tabla.csv").write_text("\n".join(lines), encoding="cp1252")


def check_main_job():
    ramita("learn tabla.csv --target enfermo --out modelo.json --report informe.html --lang es")
    report = Path("informe.html").read_text(encoding="utf-8")
    for part in '<html lang="es"', "Matriz de confusión", "<svg", "<style", "<script":
        assert part in report, part
    rows = list(csv.DictReader(ramita("predict modelo.json tabla.csv").splitlines(), delimiter=";"))
    assert len(rows) == ROWS
    assert all(row["prediction"] == row["enfermo"] for row in rows)


def check_app():
    """It grows the same tree from the same file, and stops quietly when Quit is pressed."""
    command = [PROGRAM, "app", "tabla.csv", "--no-browser", "--lang", "es"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, encoding="utf-8") as app:
        try:
            address = app.stdout.readline().strip()
            table_page, _text = visit(address)
            question_page, text = visit(urljoin(table_page, "target"), target="enfermo")
            for part in re.findall(r'(?:href|src)="([^"]+\.(?:css|js))"', text):
                visit(urljoin(address, part))
            model = download(urljoin(question_page, "export/model"))
            saved = Path("modelo.json").read_text(encoding="utf-8")
            assert json.loads(model)["nodes"] == json.loads(saved)["nodes"]
            assert "Matriz de confusión" in download(urljoin(question_page, "report"))
            visit(urljoin(address, "es/quit"), sure="yes")
            said = app.communicate(timeout=60)[1]
            assert (app.returncode, said.count("\n")) == (0, 1), said
        finally:
            app.kill()


def visit(url, **form):
    """The address that it leads to, and the page's text."""
    with BROWSER.open(url, urlencode(form).encode() or None) as page:
        return page.url, page.read().decode()


def download(url):
    """While the work goes on, the app answers with a page that shows its progress."""
    for _attempt in range(200):
        with BROWSER.open(url) as answer:
            if answer.headers.get_filename():
                return answer.read().decode()
    raise TimeoutError(url)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        check_contents()
        write_table()
        check_main_job()
        check_app()
    print("The main job and the app run.")
