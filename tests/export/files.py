"""Columns as people save them, each with a tree that tells all its values apart."""

import csv
import random
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import ramita

MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
_FOLDER = TemporaryDirectory()


def one_of(*cells):
    return lambda draw: draw.choice(cells)


def number(form, low=0, high=3000, marks=",."):
    swap = str.maketrans(",.", marks)
    return lambda draw: form.format(draw.uniform(low, high)).translate(swap)


def moment(form, days=900, start=datetime(2023, 2, 20)):
    def cell(draw):
        when = start + timedelta(seconds=draw.randrange(days * 86_400))
        return when.strftime(form).format(m=when, mes=MONTHS.split()[when.month - 1])

    return cell


def mixed(usual, *others):
    return lambda draw: draw.choice(others) if draw.random() < 0.2 else usual(draw)


def zoned(draw):
    zones = ["Z", "+01:00", "-03:30", "+0530", "-11", "+14:00"]
    return moment("%Y-%m-%dT%H:%M:%S", 2, datetime(2024, 2, 28))(draw) + draw.choice(zones)


# Each kind is a function that draws a cell, and then any options for reading it.
KINDS = {
    "truth": [one_of("TRUE", "FALSE")],
    "truth with blanks": [one_of("true", "false", "")],
    "yes and no": [one_of("yes", "no", "yes", "no", "")],
    "spellings": [one_of("Sí", "Sí", "si", "SI ", " No", "No", "quizá", "?", "")],
    "collations": [one_of("Søren", "Soren", "año", "ano", "🙂", "🙃", "ß", "s")],
    "alleles": [one_of("AA", "Aa", "aa")],
    "none is a label": [one_of("None", "Mild", "Severe")],
    "like formulas": [one_of("=1+1", "a*", "a?", "ab", "~", '"', "[x]", "<5", "+", "%", "x_")],
    "padded codes": [one_of("01", "02", "10", "007"), {"categorical": ["x"]}],
    "numeric codes": [one_of("1", "2", "2.5", "30", ""), {"categorical": ["x"]}],
    "marked codes": [
        one_of("1", "2", "30", "?", "-9"),
        {"categorical": ["x"], "missing": ["-9", "?"]},
    ],
    "long codes": [one_of(*(str(2**60 + at) for at in range(4))), {"categorical": ["x"]}],
    "blanks": [mixed(number("{:.1f}"), "")],
    "markers": [mixed(number("{:.2f}", -5, 5), "NA", "?", "")],
    "missing code": [mixed(number("{:.1f}"), "-999", "-999.0"), {"missing": ["-999"]}],
    "decimal comma": [number("{:.3f}", 0, 3, ".,"), {"decimal": ","}],
    "thousands": [mixed(number("{:,.0f}", 400, 30_000, ".,"), "950", "2.000"), {"decimal": ","}],
    "euros": [mixed(number("{:,.2f} €", -2000, 3e6, ".,"), "s/d")],
    "dollars": [mixed(number("${:,.2f}"), "($1,200.50)", "($3.00)", "$ -")],
    "late minus": [mixed(number("{:.1f}"), "12.5-", "700.0-")],
    "kilos": [mixed(number("{:.1f} kg", 40, 99), "70kg", "81 Kg", "55")],
    "percent": [number("{:.1f}%", 0, 100)],
    "bounds": [mixed(number("{:.1f}", 5, 12), "<5", ">12", "< 6", "5", "12")],
    "clock": [mixed(moment("{m.hour}:%M"), "")],
    "twelve hours": [mixed(moment("%I:%M:%S %p"), "12:10:00 AM", "12:10:00 PM")],
    "durations": [mixed(moment("{m.day}{m.month}:%M:%S"), "0:00:05")],
    "days": [moment("{m.day} days %H:%M:%S")],
    "race": [mixed(moment("5{m.month:.0f}:%S", 200), "1:02:10", "1:00:01")],
    "hours and minutes": [mixed(moment("{m.hour} h {m.minute} min"), "45 min", "2 h")],
    "iso": [mixed(moment("%Y-%m-%d"), "")],
    "iso with markers": [mixed(moment("%Y-%m-%dT%H:%M:%S", 2), "NA", "?")],
    "marked date": [mixed(moment("%Y-%m-%d"), "1999-12-31"), {"missing": ["1999-12-31"]}],
    "day first": [mixed(moment("%d/%m/%Y"), "", "5/1/2024")],
    "month first": [moment("{m.month}/{m.day}/%Y %I:%M %p", 20)],
    "points": [moment("%d.%m.%Y %H:%M", 20)],
    "short years": [moment("%d-%b-%y", 30_000, datetime(1935, 1, 1))],
    "month names": [moment("{m.day} de {mes} de %Y")],
    "weekdays": [moment("%A, %B {m.day}, %Y")],
    "months": [moment("%m/%Y")],
    "years and months": [moment("%Y-%m")],
    "slashes": [moment("%Y/%m/%d %H:%M", 20)],
    "compact": [mixed(moment("%Y%m%d"), ""), {"date": ["x"]}],
    "serial": [number("{:.2f}", 45000, 45010), {"date": ["x"]}],
    "zones": [zoned],
}


@cache
def case(kind, seed=0, **limits):
    """The file, its tree, and the leaf that `predict` gives each of its rows."""
    cell, draw = KINDS[kind][0], random.Random(seed)
    pool = [cell(draw) for _ in range(24)]
    path = Path(_FOLDER.name, f"{kind} {seed}.csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("n", "x"), *enumerate(pool)])
    table = ramita.read_table(path, **options_of(kind))
    return path, *tree_for(table, **limits)


def options_of(kind):
    return dict(*KINDS[kind][1:])


def tree_for(table, **limits):
    """Neighbouring values are of different classes, so a question falls between each two."""
    column = table.columns[-1]
    values = column.values.tolist()
    ranks = sorted({value for value in values if value == value})
    y = [ranks.index(value) % 5 if value == value else 5 for value in values]
    rows = replace(table, columns=(column,))
    tree = ramita.TreeClassifier(search="greedy", prune="none", **limits).fit(rows, y).tree_
    if column.kind != "categorical":  # On a value, a threshold shows the least rounding error.
        cuts = [max((v for v in ranks if v <= cut), default=0) for cut in tree.shape.threshold]
        tree = replace(tree, shape=replace(tree.shape, threshold=np.array(cuts, float)))
    return tree, tree.apply(rows).tolist()


def cells_of(frame):
    """Lists by column, with `None` where pandas has a missing value."""
    return frame.astype(object).where(frame.notna(), None).to_dict("list")
