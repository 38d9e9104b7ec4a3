"""Tables larger than memory, on Dask.

    parts (see read/parts) --loading--> arrays on the workers' disks --binning--> bins and roles
                                                                            |            ^
                                                                     counts v            | questions
                                                                          the driver's growers

Importing this package loads nothing of Dask: only its modules do, after `require_dask`.
"""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from ramita.errors import RamitaError
from ramita.messages import _, option
from ramita.options import StudyOptions, TreeOptions, changed, declarations
from ramita.read.parts.folders import is_glob


def is_for_cluster(data: object, workers: int | None = None, scheduler: object = None) -> bool:
    """Whether a cluster is asked for, or `data` is a Dask dataframe, a folder or a glob."""
    if workers is not None or scheduler is not None:
        return True
    if isinstance(data, str | os.PathLike):
        path = os.fspath(data)
        return bool(path) and (Path(path).is_dir() or is_glob(path))
    return is_dask_frame(data)


def is_dask_frame(data: object) -> bool:
    module = sys.modules.get("dask.dataframe")
    return module is not None and isinstance(data, module.DataFrame)


def require_dask() -> None:
    if not all(map(find_spec, ("dask", "distributed", "pyarrow"))):
        raise RamitaError(
            _(
                "Several files, --workers and --scheduler need Dask. Install it with: {command}",
                command="pip install 'ramita[cluster]'",
            )
        )


def refusal(option: str) -> RamitaError:
    return RamitaError(_("{option} can't be used on a cluster.", option=option))


def refuse_unsupported(tree: TreeOptions, study: StudyOptions) -> None:
    """Each option's declaration says whether a cluster honours it."""
    if tree.search in ("lookahead", "optimal"):
        raise refusal(option("search", tree.search))
    for options in (tree, study):
        declared = declarations(options)
        for name in changed(options):
            if not declared[name].on_cluster:
                raise refusal(option(name))
