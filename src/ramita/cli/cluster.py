"""`--workers` and `--scheduler`, and what `learn`, `predict` and `evaluate` do on a cluster."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ramita.cli.output import print_notes, progress
from ramita.cluster import is_for_cluster, refusal, require_dask
from ramita.errors import RamitaError
from ramita.files import refuse_overwriting, replacing
from ramita.messages import _, option
from ramita.read.parts.folders import files_of

if TYPE_CHECKING:
    from ramita.export.cluster_predictions import ColumnsOf
    from ramita.metrics import Evaluation
    from ramita.read import ReadOptions
    from ramita.table.coverage import Coverage
    from ramita.tree import Tree

Advance = Callable[[int, int], None]
_SECONDS_BETWEEN_LINES = 10


@dataclass(frozen=True)
class OnCluster:
    """A command's data, and the cluster to work on it with."""

    data: str
    workers: int | None
    scheduler: str | None

    def check(self, test: str | None, outputs: list[str | None]) -> None:
        """Whatever can be refused before a cluster starts."""
        if self.workers is not None or self.scheduler is not None:
            require_dask()  # A folder or a pattern, though, may only be a mistyped path.
        if "-" in (self.data, test):
            raise RamitaError(_("Workers read files, and can't read standard input."))
        inputs = [*files_of(self.data), *(files_of(test) if test else ())]
        for output in outputs:
            refuse_overwriting(output, *inputs)
        require_dask()

    def evaluate(self, reading: "ReadOptions", **keywords: Any) -> "Evaluation":
        from ramita.cluster.connection import connect
        from ramita.cluster.table import DistributedTable
        from ramita.study.evaluating_in_parts import Query, evaluate_in_parts

        if refused := sorted(keywords.keys() - {field.name for field in fields(Query)}):
            raise refusal(option(refused[0]))
        with (
            progress(_("Evaluating")) as advance,
            connect(self.workers, self.scheduler, also_logged(advance)) as cluster,
        ):
            cluster.passes_left = 4
            table = DistributedTable(cluster, self.data, reading)
            return evaluate_in_parts(table, Query(**keywords))

    def predict(
        self,
        tree: "Tree",
        reading: "ReadOptions",
        columns_of: "ColumnsOf",
        check: "Callable[[dict[str, Coverage]], None]",
        out: str | None,
    ) -> int:
        """Writes the predictions, and gives their number."""
        from ramita.cluster.connection import connect
        from ramita.export.cluster_predictions import predict_on_cluster

        if Path(out or "").suffix.lower() == ".xlsx":
            raise refusal(f"--out {out}")
        with connect(self.workers, self.scheduler) as cluster:
            with progress(_("Predicting")) as advance:
                cluster.progress, cluster.passes_left = also_logged(advance), 3
                found = predict_on_cluster(cluster, tree, self.data, reading, columns_of, out)
            print_notes(found.notes)
            check(found.coverage)
            if out is None:
                sys.stdout.buffer.writelines(found.text)
            else:
                with replacing(out) as draft, draft.open("wb") as file:
                    file.writelines(found.text)
        return found.rows


def cluster_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the flags to a command with a DATA. It gets `cluster`: an `OnCluster`, or None."""

    @click.option(
        "--workers",
        type=int,
        metavar="N",
        help=_("For a table larger than memory: work with N Dask workers on this machine."),
    )
    @click.option(
        "--scheduler", metavar=_("ADDRESS"), help=_("Work on the Dask cluster at this address.")
    )
    @wraps(command)
    def with_cluster(workers: int | None, scheduler: str | None, **values: Any) -> None:
        cluster = None
        if is_for_cluster(values["data"], workers, scheduler):
            cluster = OnCluster(values["data"], workers, scheduler)
            cluster.check(values.get("test"), [values.get("out"), values.get("report")])
        command(cluster=cluster, **values)

    decorated: Callable[..., None] = with_cluster
    return decorated


def also_logged(advance: Advance) -> Advance:
    """A long job often has a log in place of a terminal: that gets a line now and then."""
    last = time.monotonic()

    def log(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            click.echo(_("About {share:.0%} done.", share=done / total), err=True)

    return advance if sys.stderr.isatty() else log
