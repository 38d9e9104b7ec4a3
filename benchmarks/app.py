"""How long the app makes a person wait, in Chromium, against the whole `ramita learn` command.

Each round starts a new server, so nothing is remembered from the round before. The clock runs from
the click until the result is on the page. With --million, it also takes a million rows.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import DATA, print_header, print_row, seconds

RAMITA = [sys.executable, "-m", "ramita"]
TELCO = DATA / "wild" / "telco-customer-churn.csv"
_THINKING = 2
"""Seconds before the first choice and the first edit, in which the app may prepare for them."""
WAITS = (
    "from choosing the target to the tree and its verdict",
    "from moving a cut to the redrawn tree",
    "from moving a cut to its held-out figures",
    "from a new first question to the regrown tree",
    "from a new first question to its held-out figures",
)


@contextmanager
def app_with(path: Path) -> Iterator[str]:
    command = [*RAMITA, "app", str(path), "--no-browser", "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield server.stdout.readline().decode().strip()
        finally:
            server.terminate()


def waits(page: Page, action: str, *results: str) -> list[float]:
    """Seconds from running the script `action` until each of `results` is on a fresh page."""
    page.evaluate("document.querySelector('main').dataset.old = ''")
    start, times = time.perf_counter(), []
    page.evaluate(action)
    for result in results:
        page.wait_for_function(f"() => document.querySelector('main:not([data-old]) {result}')")
        times.append(time.perf_counter() - start)
    return times


def click(selector: str) -> str:
    return f"document.querySelector('{selector}').click()"


def one_round(page: Page, address: str, target: str, column: str, cut: str) -> list[float]:
    page.goto(address)
    page.get_by_role("link", name="Choose what to predict").click()
    page.wait_for_selector("#target")
    time.sleep(_THINKING)
    choose = f"target.value = '{target}'; target.form.requestSubmit()"
    learnt = waits(page, choose, ".go")[0] + waits(page, click(".go button"), "#tree")[0]

    page.get_by_role("link", name="Change it by hand").click()
    page.wait_for_selector(".standing")
    page.locator(".picture a.question", has_text=column).first.click()
    page.fill(f".cut:has-text('{column}') input", cut)
    time.sleep(_THINKING)
    moved = waits(page, click("#apply"), ".picture", ".standing")

    page.click('.picture a[data-node="0"]')
    page.wait_for_selector('.picture[data-node="0"] ~ * .standing')
    regrown = waits(page, click(".contest li:nth-child(3) button"), ".picture", ".standing")
    return [learnt, *moved, *regrown]


def measure(page: Page, path: Path, rounds: int, target: str, column: str, cut: str) -> None:
    command = [*RAMITA, "learn", str(path), "--target", target]
    whole = seconds(lambda: subprocess.run(command, check=True, capture_output=True), budget=6)
    times = []
    for _ in range(rounds):
        with app_with(path) as address:
            times.append(one_round(page, address, target, column, cut))
    print_header(f"{path.name}: `learn` takes {whole:.2f} s", "seconds", "of `learn`")
    for wait, each in zip(WAITS, zip(*times, strict=True), strict=True):
        print_row(wait, f"{median(each):.2f}", f"{median(each) / whole:.2f}×")


def write_million(path: Path) -> None:
    random = np.random.default_rng(0)
    x = random.normal(size=(1_000_000, 10))
    y = x[:, 0] + x[:, 1] * x[:, 2] + random.normal(size=len(x)) > 0.5
    header = ",".join([*(f"x{at}" for at in range(10)), "y"])
    np.savetxt(
        path, np.column_stack([x, y]), ["%.3f"] * 10 + ["%d"], ",", header=header, comments=""
    )


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.set_default_timeout(600_000)
        measure(page, TELCO, 3, "Churn", "tenure", "9")
        if "--million" in sys.argv:
            write_million(path := Path(folder, "million.csv"))
            measure(page, path, 1, "y", "x0", "0.1")


if __name__ == "__main__":
    main()
