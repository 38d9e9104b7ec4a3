"""From the JSON of a saved model to a Tree, with every part checked."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from ramita.messages import Note, pretranslated
from ramita.table import ColumnSpec, Kind, Label, Reading
from ramita.table.moments import FIRST_DATE, LAST_DATE
from ramita.table.reading import Stored
from ramita.tree.constraints import Constraints
from ramita.tree.document import LARGEST, Damaged, DocumentPart
from ramita.tree.method import Method
from ramita.tree.provenance import Provenance
from ramita.tree.record import Histogram, Record
from ramita.tree.shape import QuestionKind, Shape
from ramita.tree.tree import Tree

FORMAT = "ramita-tree"
VERSION = 2
_LARGEST_COUNT = 2**53


def parse_tree(document: dict[str, Any]) -> Tree:
    model = DocumentPart(document)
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


def _column(column: DocumentPart, version: int) -> ColumnSpec:
    reading = _reading(column["reading" if version > 1 else "writing"])
    return ColumnSpec(
        column["name"].text(),
        column["kind"].one_of(get_args(Kind)),
        column["categories"].labels(),
        reading if version > 1 else replace(reading, version_1=True),
        bool(column["ordered"].of_type(bool, type(None))),
    )


def _reading(reading: DocumentPart) -> Reading:
    """A key that is absent has its default."""
    parsers: dict[str, Callable[[DocumentPart], Any]] = {
        "stored_name": DocumentPart.text,
        **dict.fromkeys(("missing", "markers", "forms", "units"), DocumentPart.texts),
        **dict.fromkeys(
            ("day_first", "version_1", "more_markers", "minutes_first", "rare_labels", "pooled"),
            lambda part: part.of_type(bool),
        ),
        "stored": lambda part: part.one_of(get_args(Stored)),
        "spellings": lambda part: part.pairs(DocumentPart.text, DocumentPart.label),
        "truth": lambda part: tuple(
            None if each.value is None else each.label() for each in part.items(2)
        ),
        "null_label": DocumentPart.label,
        "scale": lambda part: part.number(1e-9, 1e9),
        "decimal": lambda part: part.one_of((".", ",")),
        "last_year": lambda part: part.index(10_000),
        "date_form": lambda part: part.one_of(("compact", "serial")),
        "zone": lambda part: part.one_of(("UTC",)),
        "time": lambda part: part.one_of(("clock", "duration")),
        "bounds": lambda part: part.pairs(DocumentPart.text, DocumentPart.signed),
        "spans": lambda part: part.pairs(DocumentPart.signed, DocumentPart.signed),
        "filled": lambda part: part.number(0, 1),
    }
    return Reading(**reading.given(parsers))


def _grouping(
    grouping: DocumentPart, classes: tuple[Label, ...]
) -> tuple[tuple[Label, Label], ...]:
    if grouping.value is None:
        return ()
    return grouping.pairs(DocumentPart.label, lambda joined: joined.one_of(classes))


def _named_pools(classes: tuple[Label, ...]) -> tuple[tuple[Label, Label], ...]:
    """The migration from version 1, where only the names of the classes told of a grouping."""
    if len(classes) != 2 or not any("|" in str(name) or name == "other" for name in classes):
        return ()
    return tuple((label, name) for name in classes for label in str(name).split("|"))


def _constraints(constraints: DocumentPart, nodes: int) -> Constraints:
    def by_name(part: DocumentPart) -> dict[str, float]:
        return {
            DocumentPart(name, part.name).text(): part[name].number() for name in part.of_type(dict)
        }

    parsers: dict[str, Callable[[DocumentPart], Any]] = {
        "fixed": lambda part: tuple(node.index(nodes) for node in part.items()),
        **dict.fromkeys(("increasing", "decreasing"), DocumentPart.texts),
        **dict.fromkeys(("step", "column_costs"), by_name),
    }
    return Constraints(**constraints.given(parsers))


def _provenance(provenance: DocumentPart) -> Provenance | None:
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


def _per_class(
    nodes: list[DocumentPart], key: str, classes: int, most: float
) -> NDArray[np.float64]:
    return np.array([[item.number(0, most) for item in node[key].items(classes)] for node in nodes])


def _note(note: DocumentPart) -> Note:
    message = note["message"]
    texts = {lang: message[lang].of_type(str) for lang in ("en", *message.of_type(dict))}
    return Note(note["code"].of_type(str), pretranslated(texts))


def _method(method: DocumentPart, classes: tuple[Label, ...]) -> Method:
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


def _record(record: DocumentPart, columns: tuple[ColumnSpec, ...]) -> Record | None:
    if record.value is None:
        return None
    held_out = {}
    for metric in record["held_out"].of_type(dict):
        value, low, high = (end.signed() for end in record["held_out"][metric].items(3))
        held_out[metric] = value, low, high
    histograms = tuple(_histogram(each, columns) for each in record["histograms"].items())
    rows = record["rows"].require(record["rows"].index(_LARGEST_COUNT))
    return Record(record["metric"].text(), held_out, rows, histograms)


def _histogram(histogram: DocumentPart, columns: tuple[ColumnSpec, ...]) -> Histogram:
    name = histogram["column"].one_of(tuple(column.name for column in columns))
    kind = next(column.kind for column in columns if column.name == name)
    limits = (FIRST_DATE, LAST_DATE) if kind == "date" else (-LARGEST, LARGEST)
    cuts = [cut.number(*limits) for cut in histogram["cuts"].items()]
    histogram["cuts"].require(cuts == sorted(cuts))
    bins = Histogram(name, tuple(cuts), histogram["categories"].labels())
    histogram.require(not (bins.cuts if kind == "categorical" else bins.categories))
    shares = [share.number(0, 1) for share in histogram["shares"].items(bins.n_bins)]
    histogram["shares"].require(sum(shares) > 0)
    return replace(bins, shares=tuple(shares))


def _parents(nodes: list[DocumentPart]) -> list[int]:
    """Walking the children must meet every node once, in order: that rules out cycles too."""
    parents: list[int] = []
    waiting = [(-1, DocumentPart(0, "nodes"))]
    while waiting:
        parent, link = waiting.pop()
        node = link.require(link.index(len(nodes)) == len(parents))
        parents.append(parent)
        if nodes[node]["question"].value is not None:
            waiting.extend((node, child) for child in reversed(nodes[node]["children"].items()))
    if len(parents) < len(nodes):
        raise Damaged(nodes[len(parents)].name.removeprefix("."))
    return parents


def _shape(nodes: list[DocumentPart], columns: tuple[ColumnSpec, ...]) -> Shape:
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


def _routing(
    question: DocumentPart, kind: Kind, branches: int
) -> tuple[QuestionKind, float, int, int]:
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
    limits = (FIRST_DATE, LAST_DATE) if kind == "date" else (-LARGEST, LARGEST)
    return QuestionKind.THRESHOLD, question["threshold"].number(*limits), seen, missing


def _categories(
    groups: DocumentPart, codes: dict[Label, int], branches: int
) -> list[tuple[int, int]]:
    pairs = [
        (codes.get(label, -1), branch)
        for branch, group in enumerate(groups.items(branches))
        for label in group.labels()
    ]
    distinct = {code for code, _branch in pairs}
    groups.require(pairs and len(distinct) == len(pairs) and -1 not in distinct)
    return sorted(pairs)
