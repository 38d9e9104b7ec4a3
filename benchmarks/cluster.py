"""Ramita on Dask: `python -m benchmarks.cluster [memory] [scaling] [accuracy] [spark] [levels]`.

Every table has 20 columns of normal float64 numbers and two noisy classes, in Parquet files of
250,000 rows. It is written to a temporary folder, which is deleted afterwards. Clusters have two
workers of one thread each, on loopback, set up as by `--workers` (the memory case has Dask's own
settings). A time is that of the whole `ramita.learn`, from Parquet to verdict, which grows two
trees; it leaves out starting the cluster, as Spark's leaves out the JVM.

memory    50,000,000 rows, depth 8, workers of 512 MB (`--memory`). Needs 21 GB of disk, and only
          runs when it is named. Memory is each worker's peak resident size.
scaling   the time for 5,000,000 rows over that for 500,000, at depth 8.
accuracy  2,000,000 rows against one machine, as textbook CART and by default, on 500,000 others.
spark     5,000,000 rows, Gini, depth 8, against MLlib's DecisionTreeClassifier on local[2] with its
          defaults. Each is warmed up on a small table and timed once. Needs pyspark and Java.
levels    the seconds and bytes of a level, which docs/cluster.md extrapolates from.
"""

import argparse
import logging
import os
import pickle
import resource
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from unittest.mock import patch

import dask
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client, LocalCluster

import ramita
from benchmarks.harness import print_header, print_row, seconds
from ramita.cluster import counting, fit
from ramita.cluster.connection import LOCAL_SETTINGS

COLUMNS = [f"x{at}" for at in range(20)]
ROWS_IN_A_FILE = 250_000
DISK_PER_ROW = 420
TEXTBOOK = {"search": "greedy", "criterion": "gini", "prune": "none", "max_depth": 8}


def made_up(rows: int, seed: int) -> pa.Table:
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(len(COLUMNS), rows))
    signal = x[0] + x[1] * x[2] + np.sin(2 * x[3]) + 0.7 * np.abs(x[4]) + 0.3 * x[5:10].sum(axis=0)
    labels = (signal + 0.7 * rng.normal(size=rows) > 0.5).astype(np.int32)
    return pa.table({**dict(zip(COLUMNS, x, strict=True)), "y": labels})


@contextmanager
def table_of(rows: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="ramita-benchmark-") as folder:
        if shutil.disk_usage(folder).free < rows * DISK_PER_ROW:
            sys.exit(f"{folder} has less than the {rows * DISK_PER_ROW / 1e9:.0f} GB needed.")
        for at, start in enumerate(range(0, rows, ROWS_IN_A_FILE), 1):
            table = made_up(min(ROWS_IN_A_FILE, rows - start), seed=at)
            pq.write_table(table, Path(folder) / f"{at}.parquet", use_dictionary=False)
        yield Path(folder)


@contextmanager
def two_workers(memory: str = "1GB") -> Iterator[Client]:
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        memory_limit=memory,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.ERROR,
    )
    with cluster, Client(cluster) as client:
        with table_of(10_000) as small:
            ramita.learn(small, "y", max_depth=2)
        yield client


def held_out_accuracy(tree: ramita.Tree) -> float:
    rows = made_up(500_000, seed=0)
    return float(np.mean(tree.predict(rows) == rows["y"].to_numpy()))


def memory(arguments: argparse.Namespace) -> None:
    with table_of(arguments.rows or 50_000_000) as table, two_workers(arguments.memory) as client:
        before, start = client.run(os.getpid), time.perf_counter()
        study = ramita.learn(table, "y", max_depth=8)
        took, killed = time.perf_counter() - start, client.run(os.getpid) != before
        peaks = client.run(lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    print_header("rows", "limit", "peak of a worker", "any killed", "seconds", "accuracy")
    accuracy = study.validation.metrics["accuracy"].value
    peak = f"{max(peaks.values()) * 1024 / 1e6:.0f} MB"
    print_row(
        f"{study.data.rows:,}", arguments.memory, peak, killed, f"{took:.0f}", f"{accuracy:.2%}"
    )


def scaling(arguments: argparse.Namespace) -> None:
    most, times = arguments.rows or 5_000_000, []
    with two_workers():
        for rows in (most // 10, most):
            with table_of(rows) as table:
                times.append(seconds(lambda: ramita.learn(table, "y", max_depth=8), 4))
    print_header(f"{most // 10:,} rows", f"{most:,} rows", "ratio")
    print_row(*(f"{each:.1f} s" for each in times), f"{times[1] / times[0]:.1f}×")


def accuracy(arguments: argparse.Namespace) -> None:
    size = arguments.rows or 2_000_000
    print_header(f"{size:,} rows", "cluster", "one machine", "leaves", "same tree")
    with table_of(size) as table, two_workers():
        rows = pq.read_table(table)
        for name, options in ("textbook, depth 12", TEXTBOOK | {"max_depth": 12}), ("default", {}):
            ours = ramita.learn(table, "y", **options).tree
            alone = ramita.TreeClassifier(**options).fit(rows.select(COLUMNS), rows["y"]).tree_
            same = all(
                np.array_equal(getattr(ours.shape, f.name), getattr(alone.shape, f.name), True)
                for f in fields(ours.shape)
            )
            scores = (f"{held_out_accuracy(tree):.2%}" for tree in (ours, alone))
            print_row(name, *scores, f"{ours.n_leaves:,} and {alone.n_leaves:,}", same)


def spark(arguments: argparse.Namespace) -> None:
    size = arguments.rows or 5_000_000
    with table_of(size) as table:
        with two_workers():
            trees = []
            ours = seconds(lambda: trees.append(ramita.learn(table, "y", **TEXTBOOK).tree), most=1)
        theirs, their_accuracy = _by_spark(table)
    print_header(f"{size:,} rows", "seconds", "accuracy", "times faster")
    print_row("Spark MLlib", f"{theirs:.1f}", f"{their_accuracy:.2%}", "")
    print_row(
        "Ramita", f"{ours:.1f}", f"{held_out_accuracy(trees[0]):.2%}", f"{theirs / ours:.1f}×"
    )


def _by_spark(table: Path) -> tuple[float, float]:
    from pyspark.ml import Pipeline
    from pyspark.ml.classification import DecisionTreeClassifier
    from pyspark.ml.feature import VectorAssembler
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = {"spark.driver.memory": "4g", "spark.ui.enabled": "false"}
    settings |= {"spark.driver.host": "127.0.0.1", "spark.ui.showConsoleProgress": "false"}
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    with session, tempfile.TemporaryDirectory() as folder:
        session.sparkContext.setLogLevel("ERROR")
        pq.write_table(made_up(500_000, seed=0), Path(folder) / "test.parquet")
        test = session.read.parquet(folder)
        assembler = VectorAssembler(inputCols=COLUMNS, outputCol="features")
        pipeline = Pipeline(stages=[assembler, DecisionTreeClassifier(labelCol="y", maxDepth=8)])
        pipeline.fit(test.limit(10_000))
        start = time.perf_counter()
        model = pipeline.fit(session.read.parquet(str(table)))
        took = time.perf_counter() - start
        return took, model.transform(test).where("prediction = y").count() / test.count()


def levels(arguments: argparse.Namespace) -> None:
    times, sizes = [], []

    def measured(binned, request):
        wait = counting.ask(binned, request)

        def reply():
            found = wait()
            sizes.append(len(pickle.dumps(found)))
            times.append(time.perf_counter())
            return found

        times.append(time.perf_counter())
        return reply

    with two_workers(), table_of(arguments.rows or 5_000_000) as table:
        with patch.object(fit, "ask", measured):
            took = seconds(lambda: ramita.learn(table, "y", max_depth=8), most=1)
        counted = times[-1] - times[0]
    print_header("all else", "passes a level", "seconds a level", "reply a level", "largest reply")
    print_row(
        f"{took - counted:.1f} s",
        f"{len(sizes) / 8:.1f}",
        f"{counted / 8:.2f}",
        *(f"{size / 1e6:.1f} MB" for size in (sum(sizes) / 8, max(sizes))),
    )


def main() -> None:
    cases = {case.__name__: case for case in (memory, scaling, accuracy, spark, levels)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", nargs="*", default=["scaling", "accuracy", "spark"])
    parser.add_argument("--memory", default="512MB", help="of each worker, in the memory case")
    parser.add_argument("--rows", type=int, help="in place of each case's own number")
    arguments = parser.parse_args()
    for name in arguments.cases:
        with dask.config.set({} if name == "memory" else LOCAL_SETTINGS):
            cases[name](arguments)


if __name__ == "__main__":
    main()
