"""The commands on a cluster, held against the same commands on one file."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time

import numpy as np
import pandas as pd
import psutil
import pytest

import ramita
from ramita.cluster import connection
from ramita.metrics.rows import score_tally
from tests.cluster.tables import TEXTBOOK, differences, mixed_table, write_parts


def whole_and_parts(table, folder, suffix):
    whole = write_parts(table, folder / "whole", (), suffix) / f"part0{suffix}"
    return whole, write_parts(table, folder / "parts", suffix=suffix)


def scored_table(rows=2000):
    rng = np.random.default_rng(0)
    shares = rng.dirichlet([1, 1, 1], rows)
    labels = np.array(["cat", "dog", "eel"])
    truth = labels[(shares.cumsum(axis=1) > rng.random((rows, 1))).argmax(axis=1)]
    table = pd.DataFrame(shares, columns=[f"p_{label}" for label in labels])
    sick = (truth == "cat").astype(int)
    table = table.assign(truth=truth, said=labels[shares.argmax(axis=1)], sick=sick)
    table = table.assign(n=rng.integers(0, 4, rows), w=rng.lognormal(size=rows))
    return table.assign(margin=np.log(table.p_cat), ward=rng.choice(["a", "b", None], rows))


@pytest.mark.parametrize("suffix", [".parquet", ".csv"])
def test_predictions_are_those_of_one_machine(run, tmp_path, suffix):
    table, model = mixed_table(500), tmp_path / "model.json"
    fitted = ramita.TreeClassifier(**TEXTBOOK, max_depth=4).fit(table.drop(columns="y"), table.y)
    fitted.tree_.save(model)
    whole, parts = whole_and_parts(table.assign(note="=año"), tmp_path, suffix)
    flags = "--why", "--leaf"
    assert run("predict", model, parts, *flags) == run("predict", model, whole, *flags, alone=True)
    assert run("predict", model, parts, "--out", tmp_path / "many.csv")[0] == 0
    run("predict", model, whole, "--out", tmp_path / "one.csv", alone=True)
    assert (tmp_path / "many.csv").read_bytes() == (tmp_path / "one.csv").read_bytes()

    write_parts(table.drop(columns="x"), tmp_path / "lacking", suffix=suffix)
    status, _out, errors = run("predict", model, tmp_path / "lacking", "--out", tmp_path / "no.csv")
    assert (status, "“x”" in errors, (tmp_path / "no.csv").exists()) == (2, True, False)
    assert "is an input" in run("predict", model, parts, "--out", parts / f"part0{suffix}")[2]


def test_predict_loses_no_row_and_stops_on_a_changed_unit(run, learn, tmp_path, monkeypatch):
    monkeypatch.setattr("ramita.cluster.table.BYTES_IN_A_PIECE", 90)
    model, new = tmp_path / "model.json", tmp_path / "new.csv"
    table = pd.DataFrame({"glucose": np.arange(70.5, 200), "y": ["no"] * 60 + ["yes"] * 70})
    learn(write_parts(table, tmp_path / "t"), **TEXTBOOK).tree.save(model)
    rows = [f"00{n},+3460{n},{5 + n % 3}" for n in range(60)]
    new.write_text("\n".join(["id,phone,glucose", "?,?,?", *rows, ",,", "Total,,360", ""]))
    status, out, errors = run("predict", model, new)
    assert (status, out, "--anyway" in errors) == (2, "", True)
    out = run("predict", model, new, "--anyway")[1]
    assert out == run("predict", model, new, "--anyway", alone=True)[1]
    assert len(out.splitlines()) == 64


@pytest.mark.parametrize(
    "flags",
    [
        "--truth truth --pred said",
        "--truth truth --score p_eel --score p_cat --score p_dog",
        "--truth truth --pred said --score p_dog --positive dog",
        "--truth sick --score p_cat --threshold 0.3 --cost 1 0 4",
        "--truth sick --score margin",
        "--truth sick --score p_dog --lower-is-positive --threshold 0.4 --count n --by ward",
        "--truth truth --pred said --score p_cat --score p_dog --score p_eel --weight w --by n",
        "--truth truth --score p_cat --score p_dog --score p_eel --positive cat,dog --weight w",
    ],
)
def test_evaluations_are_those_of_one_machine(run, tmp_path, flags):
    whole, parts = whole_and_parts(scored_table(), tmp_path, ".parquet")
    results = (
        run("evaluate", parts, "--json", *flags.split()),
        run("evaluate", whole, "--json", *flags.split(), alone=True),
    )
    assert differences(*(json.loads(out) for _status, out, _errors in results)) == []


def test_rounded_scores_keep_the_matrix_exact_and_auc_within_its_bound(run, tmp_path, monkeypatch):
    monkeypatch.setattr(score_tally, "MOST_COUNTS", 1)
    monkeypatch.setattr(score_tally, "_FEWEST_SCORES", 100)
    whole, parts = whole_and_parts(scored_table(), tmp_path, ".csv")
    flags = "--truth", "sick", "--score", "p_cat", "--threshold", "0.3", "--json"
    found, undivided = (json.loads(run("evaluate", data, *flags)[1]) for data in (parts, whole))
    exact = json.loads(run("evaluate", whole, *flags, alone=True)[1])
    bound = float(found["notes"][-1]["message"].split("within ")[1].split()[0])
    assert found == undivided
    assert found["confusion"] == exact["confusion"]
    assert (
        0 < abs(found["metrics"]["auc"]["value"] - exact["metrics"]["auc"]["value"]) < bound < 0.05
    )


def test_a_workers_error_is_in_the_users_language(run, tmp_path):
    (tmp_path / "bad.parquet").write_text("not a table")
    words = "learn", tmp_path / "bad.parquet", "--target", "y", "--lang", "es"
    assert run(*words) == run(*words, alone=True)


def test_a_local_cluster_is_on_loopback_and_leaves_nothing(tmp_path, monkeypatch):
    parts, scratch = write_parts(mixed_table(500), tmp_path / "parts"), tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    me, listening, workers = psutil.Process(), set(), set()
    others = set(me.children(recursive=True))

    def look(done, total):
        started = set(me.children(recursive=True)) - others
        workers.update(each for each in started if "spawn_main" in " ".join(each.cmdline()))
        sockets = [found for each in (me, *workers) for found in each.net_connections()]
        listening.update(each.laddr.ip for each in sockets if each.status == "LISTEN")

    ramita.learn(parts, "y", workers=1, max_depth=1, progress=look)
    assert (listening, len(workers)) == ({"127.0.0.1"}, 1)
    assert not any(worker.is_running() for worker in workers)
    assert not list(scratch.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without asking it")
def test_sigterm_while_workers_start_leaves_nothing(tmp_path):
    parts, scratch = write_parts(mixed_table(500), tmp_path / "parts"), tmp_path / "scratch"
    scratch.mkdir()
    words = [sys.executable, "-m", "ramita", "learn", parts, "--target", "y", "--workers", "1"]
    settings = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(scratch)}
    with subprocess.Popen(words, env=settings, stderr=subprocess.PIPE) as command:
        while not any(scratch.glob("*/*")) and command.poll() is None:
            time.sleep(0.02)
        command.terminate()
        assert (command.stderr.read(), command.wait()) == (b"", 143)
    assert not list(scratch.iterdir())


def test_an_unreachable_scheduler_is_a_plain_error(run, tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
    parts = write_parts(mixed_table(50), tmp_path)
    status, out, errors = run("learn", parts, "--target", "y", "--scheduler", address, alone=True)
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert f"Can't reach a Dask scheduler at {address}" in errors


def test_without_dask_the_error_says_how_to_install_it():
    program = (
        "import sys; sys.modules['dask'] = sys.modules['distributed'] = None\n"
        "import ramita.study; from ramita.cli import main\n"
        "sys.exit(main(['learn', 'x.csv', '--target', 'y', '--workers', '2']))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 2
    assert "pip install 'ramita[cluster]'" in done.stderr


def test_nines_in_parquet_are_missing_as_on_one_machine(run, tmp_path):
    age = np.random.default_rng(0).integers(20, 90, 300)
    table = pd.DataFrame({"age": np.where(np.arange(300) < 270, age, 999), "y": age > 60})
    whole, parts = whole_and_parts(table, tmp_path, ".parquet")
    trees = []
    for data, alone in (whole, True), (parts, False):
        model = tmp_path / f"{alone}.json"
        run("learn", data, "--target", "y", "--textbook", "cart", "--out", model, alone=alone)
        trees.append(ramita.load(model))
    assert [tree.columns[0].reading.missing for tree in trees] == [("999",), ("999",)]
