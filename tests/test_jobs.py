"""Real jobs, from the file as it came to the answer, by the command line alone."""

import csv
import io
import json
import sqlite3

import pandas as pd
import pytest

from ramita.cli import main

FEW_FOLDS = "--folds 3 --repeats 1"
HEART = (
    "processed.cleveland.csv --target disease --positive 1,2,3,4 --min-recall 90% --names "
    "age,sex,pain,pressure,cholesterol,sugar,ecg,pulse,angina,depression,slope,vessels,thal,disease"
    " --categorical pain,ecg,slope,thal --json"
)


@pytest.fixture
def ramita(data, tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder. The names of the public files stand for their paths."""
    monkeypatch.chdir(tmp_path)
    files = {path.name: str(path) for path in (data / "wild").iterdir()}

    def run(command, status=0):
        ended = main([files.get(word, word) for word in command.split()])
        printed = capsys.readouterr()
        assert ended == status, printed.err
        return printed.err if status else printed.out

    return run


def test_customers_who_will_leave(ramita, data, tmp_path):
    learn = "learn telco-customer-churn.csv --target Churn --max-leaf-nodes 8 --metric F1"
    study = json.loads(ramita(f"{learn} --out tree.json --report page.html {FEW_FOLDS} --json"))
    assert study["tree"]["leaves"] <= 8
    assert study["data"]["ignored_columns"] == ["customerID"]
    assert (study["validation"]["positive"], study["validation"]["verdict"]) == (
        "Yes",
        "generalises",
    )
    assert study["validation"]["metrics"]["recall"]["value"] > 0.6
    assert "It generalises." in (tmp_path / "page.html").read_text(encoding="utf-8")

    # Every column is text, as when sqlite3 itself imports a CSV file.
    database = sqlite3.connect(":memory:")
    customers = pd.read_csv(data / "wild" / "telco-customer-churn.csv", dtype=str, na_values=" ")
    customers.to_sql("customers", database)
    by_sql = database.execute(f"SELECT {ramita('export tree.json --to sql')} FROM customers")
    predicted = csv.DictReader(io.StringIO(ramita("predict tree.json telco-customer-churn.csv")))
    assert [label for (label,) in by_sql] == [row["prediction"] for row in predicted]
    database.close()


def test_catching_the_sick(ramita, tmp_path):
    # Each natural first guess is told what to add.
    guess = "learn processed.cleveland.csv --target"
    assert "--names" in ramita(f"{guess} disease", status=2)
    assert "--positive" in ramita(f"{guess} column_14 --min-recall 0.9", status=2)

    study = json.loads(ramita(f"learn {HEART} --repeats 1"))
    assert study["data"]["rows"] == 303
    assert study["validation"]["confusion"]["labels"] == ["0", "1|2|3|4"]
    assert study["validation"]["metrics"]["recall"]["high"] > 0.9
    assert study["validation"]["metrics"]["specificity"]["low"] > 0.1

    comparison = json.loads(ramita(f"compare {HEART} --repeats 1 --report rivals.html"))
    models = {model["name"]: model["metrics"] for model in comparison["models"]}
    assert models["tree"]["recall"]["high"] > 0.9
    assert models["knn"]["recall"]["high"] > 0.9
    page = (tmp_path / "rivals.html").read_text(encoding="utf-8")
    assert "<th>false alarms</th>" in page
