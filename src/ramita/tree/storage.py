"""A tree as a JSON file. docs/model-format.md describes it."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from ramita.errors import RamitaError
from ramita.files import FilePath, write_text
from ramita.messages import _, translations
from ramita.messages.reasons import reason_for
from ramita.table import ColumnSpec, Reading
from ramita.table.reading import marker_number
from ramita.tree.document import Damaged
from ramita.tree.parsing import FORMAT, VERSION, parse_tree
from ramita.tree.questions import IsMissing, Question, Threshold
from ramita.tree.tree import Tree


def save(tree: Tree, path: FilePath) -> None:
    write_text(path, to_json(tree))


def load(path: FilePath) -> Tree:
    """Open a saved tree. The file is only data: nothing in it is run."""
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        reason = reason_for(error)
        raise RamitaError(_("Can't read {path}: {reason}.", path=path, reason=reason)) from error
    return from_json(content, name=str(path))


def from_json(content: str | bytes, name: str = "JSON") -> Tree:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise RamitaError(
            _(
                "{path} is not a Ramita model, or is cut short: it is not valid JSON. "
                "Make one with: ramita learn --out MODEL",
                path=name,
            )
        ) from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise RamitaError(
            _("{path} is not a Ramita model. Make one with: ramita learn --out MODEL", path=name)
        )
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise RamitaError(
            _(
                "{path} was saved by a newer Ramita (format version {found}; this one reads up to "
                "{known}). Upgrade Ramita to open it.",
                path=name,
                found=version,
                known=VERSION,
            )
        )
    try:
        return parse_tree(document)
    except Damaged as error:
        raise RamitaError(
            _("The model {path} is damaged: {part} is absent or wrong.", path=name, part=str(error))
        ) from error


def to_json(tree: Tree) -> str:
    used = {column.name for column in tree.used_columns}
    document = {
        "format": FORMAT,
        "version": VERSION,
        "target": tree.target,
        "classes": tree.classes,
        "target_reading": _reading(tree.target_reading),
        "grouping": tree.grouping,
        "provenance": tree.provenance and tree.provenance.to_dict(),
        "named": tree.named,
        "method": asdict(tree.method),
        "notes": [{"code": n.code, "message": translations(n.message)} for n in tree.notes],
        "columns": [_column(column, is_used=column.name in used) for column in tree.columns],
        "nodes": _nodes(tree),
        "constraints": {key: value for key, value in asdict(tree.constraints).items() if value},
        "record": tree.record and asdict(tree.record),
    }
    return "{\n" + ",\n".join(_entry(key, value) for key, value in document.items()) + "\n}\n"


def _entry(key: str, value: object) -> str:
    """One line for each column and node, so that a person can read the file and diff it."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    if isinstance(value, list) and value:
        return f'  "{key}": [\n    ' + ",\n    ".join(map(encode, value)) + "\n  ]"
    return f'  "{key}": {encode(value)}'


def _column(column: ColumnSpec, *, is_used: bool) -> dict[str, Any]:
    # The categories of a column that is never asked about could be the rows' own names.
    categories = column.categories if is_used or column.ordered else ()
    entry: dict[str, Any] = {"name": column.name, "kind": column.kind, "categories": categories}
    if column.ordered:
        entry["ordered"] = True
    reading = _reading(_without_cells(column, is_used=is_used))
    return entry | {"reading": reading} if reading else entry


def _without_cells(column: ColumnSpec, *, is_used: bool) -> Reading:
    """Its reading, without the cells that routing has no use for: they could be names too."""
    reading = column.reading
    if not is_used:
        numbers = tuple(text for text in reading.markers if marker_number(text) is not None)
        unlisted = replace(reading, markers=numbers, more_markers=False, spellings=(), bounds=())
        return replace(unlisted, forms=(), spans=(), filled=None, null_label=None, pooled=False)
    labels = set(column.categories)
    return replace(reading, spellings=tuple(p for p in reading.spellings if p[1] in labels))


def _reading(reading: Reading) -> dict[str, Any]:
    usual = vars(Reading())
    return {key: value for key, value in vars(reading).items() if value != usual[key]}


def _nodes(tree: Tree) -> list[dict[str, Any]]:
    weighted = not np.array_equal(tree.weights, tree.counts)
    nodes = []
    for node in range(tree.n_nodes):
        entry: dict[str, Any] = {}
        if not tree.is_leaf(node):
            column = int(tree.shape.column[node])
            entry["question"] = {"column": column, **_question(tree.question(node))}
            entry["children"] = tree.children(node)
        entry["counts"] = tree.counts[node].tolist()
        if weighted:
            entry["weights"] = tree.weights[node].tolist()
        entry["probabilities"] = tree.probabilities[node].tolist()
        entry["decision"] = int(tree.decisions[node])
        nodes.append(entry)
    return nodes


def _question(question: Question) -> dict[str, Any]:
    if isinstance(question, IsMissing):
        return {"kind": "is_missing"}
    missing = {"missing_branch": question.missing_branch, "saw_missing": question.saw_missing}
    if isinstance(question, Threshold):
        return {"kind": "threshold", "threshold": question.threshold, **missing}
    other = question.other_branch
    return {"kind": "subset", "groups": question.groups, "other_branch": other, **missing}
