"""From the JSON of a saved model, which nothing vouches for, to a Tree."""

import json
import math
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from ramita.messages import Note, pretranslated
from ramita.table import ColumnSpec, Kind, Label, Reading
from ramita.table.moments import FIRST_DATE, LAST_DATE
from ramita.table.reading import Stored
from ramita.tree.constraints import Constraints
from ramita.tree.method import Method
from ramita.tree.provenance import Provenance
from ramita.tree.record import Histogram, Record
from ramita.tree.shape import QuestionKind, Shape
from ramita.tree.tree import Tree

FORMAT = "ramita-tree"
VERSION = 2
_SURROGATE = re.compile("[\ud800-\udfff]")
_LARGEST = sys.float_info.max
_LARGEST_COUNT = 2**53


class Damaged(Exception):
    """Carries the name of the part that is wrong, such as `nodes[3].children`."""


class _Part:
    """A piece of the document that knows where it is, and gives itself up only if it is right."""

    def __init__(self, value: Any, name: str = "") -> None:
        self.value = value
        self.name = name

    def require(self, holds: object) -> Any:
        if not holds:
            raise Damaged(self.name.removeprefix("."))
        return self.value

    def __getitem__(self, key: str) -> "_Part":
        return _Part(self.of_type(dict).get(key), f"{self.name}.{key}")

    def items(self, length: int | None = None) -> list["_Part"]:
        self.require(type(self.value) is list and length in (None, len(self.value)))
        return [_Part(item, f"{self.name}[{at}]") for at, item in enumerate(self.value)]

    def of_type(self, *types: type) -> Any:
        return self.require(type(self.value) in types)

    def one_of(self, choices: tuple[object, ...]) -> Any:
        return self.require(self.value in choices)

    def index(self, size: int) -> int:
        return int(self.require(type(self.value) is int and 0 <= self.value < size))

    def number(self, low: float = 0, high: float = _LARGEST) -> float:
        return float(self.require(low <= self.of_type(int, float) <= high))

    def signed(self) -> float:
        return self.number(-_LARGEST)

    def text(self) -> str:
        """JSON can escape half a character, which is no text."""
        return str(self.require(not _SURROGATE.search(self.of_type(str))))

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def pairs(
        self, first: Callable[["_Part"], Any], second: Callable[["_Part"], Any]
    ) -> tuple[tuple[Any, Any], ...]:
        return tuple((first(a), second(b)) for a, b in (item.items(2) for item in self.items()))

    def given(self, parsers: Mapping[str, Callable[["_Part"], Any]]) -> dict[str, Any]:
        """Those of these keys that are there, each parsed. The whole part may be absent too."""
        keys = [key for key in parsers if self.value is not None and self[key].value is not None]
        return {key: parsers[key](self[key]) for key in keys}

    def label(self) -> Label:
        label: Label = self.of_type(str, int, float, bool)
        self.require(not isinstance(label, float) or math.isfinite(label))
        return label

    def labels(self) -> tuple[Label, ...]:
        labels = tuple(item.label() for item in self.items())
        self.require(len(set(labels)) == len(labels))
        return labels


def parse_tree(document: dict[str, Any]) -> Tree:
    model = _Part(document)
    version = model["version"].one_of((1, VERSION))
    classes = model["classes"].labels()
    columns = tuple(_column(column, version) for column in model["columns"].items())
    model["columns"].require(len({column.name for column in columns}) == len(columns))
    nodes = model["nodes"].items()
    model["nodes"].require(nodes)
    decisions = [node["decision"].index(len(classes)) for node in nodes]
    counts = _per_class(nodes, "counts", len(classes), _LARGEST_COUNT // len(nodes))
    nodes[0]["counts"].require(counts[0].sum() >= 1)
    weighted = nodes[0]["weights"].value is not None
    return Tree(
        shape=_shape(nodes, columns),
        columns=columns,
        named=model["named"].of_type(bool),
        target=model["target"].of_type(str),
        classes=classes,
        constraints=_constraints(model["constraints"], len(nodes)),
        record=_record(model["record"], columns),
        counts=counts.astype(np.int64),
        weights=_per_class(nodes, "weights", len(classes), 1e100) if weighted else counts,
        probabilities=_per_class(nodes, "probabilities", len(classes), 1),
        decisions=np.array(decisions, dtype=np.int32),
        method=_method(model["method"], classes),
        target_reading=_reading(model["target_reading"]),
        grouping=_grouping(model["grouping"], classes) if version > 1 else _named_pools(classes),
        provenance=_provenance(model["provenance"]),
        notes=tuple(map(_note, model["notes"].items())),
    )


def _column(column: _Part, version: int) -> ColumnSpec:
    reading = _reading(column["reading" if version > 1 else "writing"])
    return ColumnSpec(
        column["name"].text(),
        column["kind"].one_of(get_args(Kind)),
        column["categories"].labels(),
        reading if version > 1 else replace(reading, version_1=True),
        bool(column["ordered"].of_type(bool, type(None))),
    )


def _reading(reading: _Part) -> Reading:
    """A key that is absent has its default."""
    parsers: dict[str, Callable[[_Part], Any]] = {
        "stored_name": _Part.text,
        **dict.fromkeys(("missing", "markers", "forms", "units"), _Part.texts),
        **dict.fromkeys(
            ("day_first", "version_1", "more_markers", "minutes_first", "rare_labels", "pooled"),
            lambda part: part.of_type(bool),
        ),
        "stored": lambda part: part.one_of(get_args(Stored)),
        "spellings": lambda part: part.pairs(_Part.text, _Part.label),
        "truth": lambda part: tuple(
            None if each.value is None else each.label() for each in part.items(2)
        ),
        "null_label": _Part.label,
        "scale": lambda part: part.number(1e-9, 1e9),
        "decimal": lambda part: part.one_of((".", ",")),
        "last_year": lambda part: part.index(10_000),
        "date_form": lambda part: part.one_of(("compact", "serial")),
        "zone": lambda part: part.one_of(("UTC",)),
        "time": lambda part: part.one_of(("clock", "duration")),
        "bounds": lambda part: part.pairs(_Part.text, _Part.signed),
        "spans": lambda part: part.pairs(_Part.signed, _Part.signed),
        "filled": lambda part: part.number(0, 1),
    }
    return Reading(**reading.given(parsers))


def _grouping(grouping: _Part, classes: tuple[Label, ...]) -> tuple[tuple[Label, Label], ...]:
    if grouping.value is None:
        return ()
    return grouping.pairs(_Part.label, lambda joined: joined.one_of(classes))


def _named_pools(classes: tuple[Label, ...]) -> tuple[tuple[Label, Label], ...]:
    """The migration from version 1, where only the names of the classes told of a grouping."""
    if len(classes) != 2 or not any("|" in str(name) or name == "other" for name in classes):
        return ()
    return tuple((label, name) for name in classes for label in str(name).split("|"))


def _constraints(constraints: _Part, nodes: int) -> Constraints:
    def by_name(part: _Part) -> dict[str, float]:
        return {_Part(name, part.name).text(): part[name].number() for name in part.of_type(dict)}

    parsers: dict[str, Callable[[_Part], Any]] = {
        "fixed": lambda part: tuple(node.index(nodes) for node in part.items()),
        **dict.fromkeys(("increasing", "decreasing"), _Part.texts),
        **dict.fromkeys(("step", "column_costs"), by_name),
    }
    return Constraints(**constraints.given(parsers))


def _provenance(provenance: _Part) -> Provenance | None:
    if provenance.value is None:
        return None
    data = provenance["data"]
    name, sha256 = (None if p.value is None else p.text() for p in (data["name"], data["sha256"]))
    options = provenance["options"]
    try:
        json.dumps(options.of_type(dict), ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        options.require(False)
    rows = data["rows"].index(_LARGEST_COUNT)
    return Provenance(provenance["version"].text(), options.value, rows, name, sha256)


def _per_class(nodes: list[_Part], key: str, classes: int, most: float) -> NDArray[np.float64]:
    return np.array([[item.number(0, most) for item in node[key].items(classes)] for node in nodes])


def _note(note: _Part) -> Note:
    message = note["message"]
    texts = {lang: message[lang].of_type(str) for lang in ("en", *message.of_type(dict))}
    return Note(note["code"].of_type(str), pretranslated(texts))


def _method(method: _Part, classes: tuple[Label, ...]) -> Method:
    hints = get_type_hints(Method)
    choices = ("criterion", "search", "branching", "prune", "metric")
    costs = (entry.items(3) for entry in method["costs"].items())
    recall, weights, bound = method["min_recall"], method["class_weight"], method["lower_bound"]
    threshold = method["threshold"]
    return Method(
        **{name: method[name].one_of(get_args(hints[name])) for name in choices},
        teacher=method["teacher"].of_type(bool),
        positive=method["positive"].one_of((None, *classes)),
        costs=tuple((a.one_of(classes), p.one_of(classes), cost.signed()) for a, p, cost in costs),
        min_recall=None if recall.value is None else recall.number(0, 1),
        threshold=None if threshold.value is None else threshold.number(0, 1),
        class_weight=(
            None
            if weights.value is None
            else tuple(w.number() for w in weights.items(len(classes)))
        ),
        min_samples_leaf=method["min_samples_leaf"].index(_LARGEST_COUNT),
        proved_optimal=method["proved_optimal"].of_type(bool, type(None)),
        lower_bound=None if bound.value is None else bound.signed(),
    )


def _record(record: _Part, columns: tuple[ColumnSpec, ...]) -> Record | None:
    if record.value is None:
        return None
    held_out = {}
    for metric in record["held_out"].of_type(dict):
        value, low, high = (end.signed() for end in record["held_out"][metric].items(3))
        held_out[metric] = value, low, high
    histograms = tuple(_histogram(each, columns) for each in record["histograms"].items())
    rows = record["rows"].require(record["rows"].index(_LARGEST_COUNT))
    return Record(record["metric"].text(), held_out, rows, histograms)


def _histogram(histogram: _Part, columns: tuple[ColumnSpec, ...]) -> Histogram:
    name = histogram["column"].one_of(tuple(column.name for column in columns))
    kind = next(column.kind for column in columns if column.name == name)
    limits = (FIRST_DATE, LAST_DATE) if kind == "date" else (-_LARGEST, _LARGEST)
    cuts = [cut.number(*limits) for cut in histogram["cuts"].items()]
    histogram["cuts"].require(cuts == sorted(cuts))
    bins = Histogram(name, tuple(cuts), histogram["categories"].labels())
    histogram.require(not (bins.cuts if kind == "categorical" else bins.categories))
    shares = [share.number(0, 1) for share in histogram["shares"].items(bins.n_bins)]
    histogram["shares"].require(sum(shares) > 0)
    return replace(bins, shares=tuple(shares))


def _parents(nodes: list[_Part]) -> list[int]:
    """Walking the children must meet every node once, in order: that rules out cycles too."""
    parents: list[int] = []
    waiting = [(-1, _Part(0, "nodes"))]
    while waiting:
        parent, link = waiting.pop()
        node = link.require(link.index(len(nodes)) == len(parents))
        parents.append(parent)
        if nodes[node]["question"].value is not None:
            waiting.extend((node, child) for child in reversed(nodes[node]["children"].items()))
    if len(parents) < len(nodes):
        raise Damaged(nodes[len(parents)].name.removeprefix("."))
    return parents


def _shape(nodes: list[_Part], columns: tuple[ColumnSpec, ...]) -> Shape:
    parents = _parents(nodes)
    codes = [{label: code for code, label in enumerate(c.categories)} for c in columns]
    column, missing = np.full((2, len(nodes)), -1, dtype=np.int32)
    heavier = np.zeros(len(nodes), dtype=np.int32)
    kinds, threshold = np.zeros(len(nodes), np.int8), np.zeros(len(nodes))
    categories: list[tuple[int, int]] = []
    starts = [0]
    for at, node in enumerate(nodes):
        question = node["question"]
        if question.value is not None:
            column[at] = question["column"].index(len(columns))
            kind = columns[column[at]].kind
            branches = len(node["children"].items(None if kind == "categorical" else 2))
            node["children"].require(branches >= 2)
            kinds[at], threshold[at], missing[at], heavier[at] = _routing(question, kind, branches)
            if kind == "categorical":
                categories += _categories(question["groups"], codes[column[at]], branches)
        starts.append(len(categories))
    category, branch = np.array(categories, dtype=np.int32).reshape(-1, 2).T.copy()
    parent, start = np.array(parents, dtype=np.int32), np.array(starts, dtype=np.int32)
    return Shape(parent, kinds, column, threshold, missing, heavier, start, category, branch)


def _routing(question: _Part, kind: Kind, branches: int) -> tuple[QuestionKind, float, int, int]:
    """A question's kind, threshold, missing branch and heavier branch, as a Shape holds them."""
    allowed = ("subset",) if kind == "categorical" else ("threshold", "is_missing")
    if question["kind"].one_of(allowed) == "is_missing":
        return QuestionKind.IS_MISSING, 0, 1, 0
    missing = question["missing_branch"].index(branches)
    seen = missing if question["saw_missing"].of_type(bool) else -1
    if kind == "categorical":
        other = question["other_branch"].index(branches)
        question["missing_branch"].require(seen >= 0 or missing == other)
        return QuestionKind.SUBSET, 0, seen, other
    limits = (FIRST_DATE, LAST_DATE) if kind == "date" else (-_LARGEST, _LARGEST)
    return QuestionKind.THRESHOLD, question["threshold"].number(*limits), seen, missing


def _categories(groups: _Part, codes: dict[Label, int], branches: int) -> list[tuple[int, int]]:
    pairs = [
        (codes.get(label, -1), branch)
        for branch, group in enumerate(groups.items(branches))
        for label in group.labels()
    ]
    distinct = {code for code, _branch in pairs}
    groups.require(pairs and len(distinct) == len(pairs) and -1 not in distinct)
    return sorted(pairs)
