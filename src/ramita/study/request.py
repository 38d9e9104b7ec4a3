"""What a job was asked: its keywords, sorted by whom they are for, and checked."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from ramita.errors import RamitaError
from ramita.grow.steering import with_outline_text
from ramita.messages import _
from ramita.options import StudyOptions, TreeOptions, check, check_tree_options, plain
from ramita.problem.profile import TableProfile
from ramita.read import ReadOptions
from ramita.tree import Provenance
from ramita.version import __version__

_NOT_KEYWORDS = {"specs", "unused", "amounts"}


@dataclass(frozen=True, eq=False)
class Request:
    target: str
    reading: ReadOptions
    tree: TreeOptions
    study: StudyOptions

    def provenance(self, profile: TableProfile) -> Provenance:
        given = {**plain(self.reading.with_amounts()), **plain(self.study), **plain(self.tree)}
        options = {"target": profile.labels.name, **dict(sorted(given.items()))}
        rows = profile.rows + profile.dropped_rows
        return Provenance(__version__, options, rows, profile.file_name, profile.sha256)


def request_of(target: str, keywords: Mapping[str, Any]) -> Request:
    if not isinstance(target, str | int):
        raise RamitaError(_("The target must be the name of one of the table's columns."))
    refuse_unknown(keywords, _names(ReadOptions) | _names(TreeOptions) | _names(StudyOptions))

    def those_of(options: type) -> dict[str, Any]:
        return {name: value for name, value in keywords.items() if name in _names(options)}

    tree, study = TreeOptions(**those_of(TreeOptions)), StudyOptions(**those_of(StudyOptions))
    check_tree_options(tree)
    check(study)
    reading = ReadOptions(**those_of(ReadOptions)).with_amounts(study.weight, study.count)
    return Request(target, reading, with_outline_text(tree), study)


def _names(options: type) -> set[str]:
    return {each.name for each in fields(options)} - _NOT_KEYWORDS


def refuse_unknown(keywords: Mapping[str, Any], known: set[str]) -> None:
    for name in sorted(keywords.keys() - known):
        if near := difflib.get_close_matches(name, [*known, "test"], n=1):
            raise RamitaError(
                _("There is no option {name}. Did you mean {nearest}?", name=name, nearest=near[0])
            )
        raise RamitaError(_("There is no option {name}.", name=name))
