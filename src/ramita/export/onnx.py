"""A tree as an ONNX model.

    numbers, dates ------------------------------------+
    categories --LabelEncoder--> code --Gather--> branch --Concat--> TreeEnsemble --> leaf
    leaf --Gather--> label, probabilities

A categorical question is looked up before the tree, which then only compares numbers.
TreeEnsemble has sets of its own, but onnxruntime copies the subtree for each member of a set.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import Any, assert_never

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.export.categories import are_doubles, labels_by_number, labels_by_text, usual_markers
from ramita.export.conversion import Conversion, conversion_for, has_plain_dates, loads_as_decimals
from ramita.export.onnx_formulas import OnnxCell
from ramita.export.onnx_graph import ML, Graph, onnx_type
from ramita.export.outputs import Output, check_output, of_one_type
from ramita.export.stored import as_exported, check_names, stored_name
from ramita.messages import _
from ramita.table import ColumnSpec, Label
from ramita.tree import IsMissing, Question, Subset, Threshold, Tree


def to_onnx(tree: Tree, output: Output = "label", *, clean: bool = False) -> bytes:
    """A model with an input for each column that the tree asks about, each a vector.

    It gives `label`, `probability` (a column for each class) and `leaf`, with `output` first.
    With `clean`, the inputs take values as the tree shows them, and not as its file did.
    """
    check_output(output)
    if find_spec("onnx") is None:
        raise RamitaError(_('ONNX needs one more package. Run: pip install "ramita[onnx]"'))
    tree = as_exported(tree, clean=clean)
    # Even a lone leaf needs one input, to know how many rows there are.
    columns = tree.used_columns or tree.columns[:1]
    check_names(columns, ignoring_case=False)
    features = _Features([_Input(column) for column in columns])
    graph = features.graph
    nodes = _Nodes(tree, features)
    found = graph.add("TreeEnsemble", features.matrix(), domain=ML, **nodes.attributes())
    leaves = graph.add("Reshape", graph.add("Cast", found, to=onnx_type(np.int64)), np.array([-1]))
    labels = _array(of_one_type(tree.classes))[tree.decisions]
    by_leaf = {"label": labels, "probability": tree.probabilities, "leaf": np.arange(tree.n_nodes)}
    for name in sorted(by_leaf, key=lambda name: name != output):
        graph.add_output(name, by_leaf[name], leaves)
    classes = json.dumps(tree.classes, ensure_ascii=False)
    return graph.serialised({"target": tree.target, "classes": classes})


class _Input:
    """A column as the model takes it: float64 where its cells are numbers, and otherwise text."""

    def __init__(self, column: ColumnSpec) -> None:
        self.column, self.name = column, stored_name(column)
        self.conversion = _conversion(column)
        self.labels = _labels(column) if column.kind == "categorical" else {}
        has_text = self.conversion and self.conversion.of_text is not None
        self.dtype = np.dtype(object if has_text or "" in self.labels else np.float64)

    def values(self, graph: Graph) -> str:
        """Numbers, or each cell's position in `labels`; a new category comes after them all."""
        if self.conversion:
            of_text = self.conversion.of_text
            cell = OnnxCell(graph, self.name)
            return cell.number(self.conversion.of_number if of_text is None else of_text)
        if not self.labels:
            return self.name
        return graph.add(
            "LabelEncoder",
            self.name,
            domain=ML,
            keys_tensor=np.array(list(self.labels), self.dtype),
            values_tensor=np.arange(len(self.labels)),
            default_tensor=np.array([len(self.labels)]),
        )


class _Features:
    """The columns of the matrix that the tree reads: a number, or a question's branch."""

    def __init__(self, inputs: Sequence[_Input]) -> None:
        self.inputs = {each.column.name: each for each in inputs}
        self.graph = Graph({each.name: each.dtype for each in inputs})
        self.values = {name: each.values(self.graph) for name, each in self.inputs.items()}
        self.positions: dict[tuple[str, tuple[int, ...]], int] = {}

    def position(self, question: Question) -> int:
        branches = self._branches(question) if isinstance(question, Subset) else ()
        return self.positions.setdefault((question.column.name, branches), len(self.positions))

    def bound(self, question: Question, branch: int) -> float:
        """The greatest feature that takes an earlier branch than this one."""
        match question:
            case Threshold():
                conversion = self.inputs[question.column.name].conversion
                return conversion.bound(question.threshold) if conversion else question.threshold
            case IsMissing():
                return math.inf
            case Subset():
                return branch - 0.5
        assert_never(question)

    def matrix(self) -> str:
        graph, columns = self.graph, []
        for name, branches in self.positions or [(next(iter(self.inputs)), ())]:
            if branches:
                values = graph.add("Gather", np.array(branches, np.float64), self.values[name])
            else:
                values = graph.add("Cast", self.values[name], to=onnx_type(np.float64))
            columns.append(graph.add("Reshape", values, np.array([-1, 1])))
        return graph.add("Concat", *columns, axis=1)

    def _branches(self, question: Subset) -> tuple[int, ...]:
        branch_of: dict[Label | None, int] = {None: question.missing_branch}
        branch_of |= {label: at for at, group in enumerate(question.groups) for label in group}
        labels = self.inputs[question.column.name].labels.values()
        other = question.other_branch
        return (*(branch_of.get(label, other) for label in labels), other)


class _Nodes:
    """The tree as `feature <= bound` alone. A multiway question halves its range of branches."""

    def __init__(self, tree: Tree, features: _Features) -> None:
        self.tree, self.features = tree, features
        self.leaves = np.flatnonzero(tree.shape.is_leaf)
        # Each question takes one entry for each branch after its first.
        sizes = np.bincount(tree.shape.parent[1:], minlength=tree.n_nodes).clip(1) - 1
        self.first = np.where(tree.shape.is_leaf, tree.shape.is_leaf.cumsum(), sizes.cumsum())
        self.first -= np.maximum(sizes, 1)
        self.entries: list[tuple[Any, ...]] = []
        for node in np.flatnonzero(sizes).tolist():
            question = tree.question(node)
            self._add(question, features.position(question), tree.children(node), 0)
        if not self.entries:
            self.entries.append((0, 0.0, 0, 0, 1, 0, 1))

    def attributes(self) -> dict[str, Any]:
        feature, bound, missing, true, true_leaf, false, false_leaf = zip(
            *self.entries, strict=True
        )
        return {
            "n_targets": 1,
            "tree_roots": [0],
            "nodes_modes": np.zeros(len(feature), np.uint8),  # BRANCH_LEQ
            "nodes_featureids": feature,
            "nodes_splits": np.array(bound, np.float64),
            "nodes_missing_value_tracks_true": missing,
            "nodes_truenodeids": true,
            "nodes_trueleafs": true_leaf,
            "nodes_falsenodeids": false,
            "nodes_falseleafs": false_leaf,
            "leaf_targetids": [0] * len(self.leaves),
            "leaf_weights": self.leaves.astype(np.float64),
        }

    def _add(
        self, question: Question, feature: int, children: tuple[int, ...], lowest: int
    ) -> tuple[int, int]:
        """Where to go for these children, whose branches start at `lowest`, and if it is a leaf."""
        if len(children) == 1:
            return int(self.first[children[0]]), int(self.tree.is_leaf(children[0]))
        at, half = len(self.entries), len(children) // 2
        self.entries.append(())
        true = self._add(question, feature, children[:half], lowest)
        false = self._add(question, feature, children[half:], lowest + half)
        bound = self.features.bound(question, lowest + half)
        self.entries[at] = (feature, bound, int(question.branch(None) == 0), *true, *false)
        return at, 0


def _conversion(column: ColumnSpec) -> Conversion | None:
    """Typed dates and durations come as seconds, and dates kept as numbers as they are."""
    reading = column.reading
    if column.kind == "date" and has_plain_dates(reading):
        return None
    conversion = conversion_for(column)
    is_duration = reading.time == "duration" and not reading.forms
    is_number = is_duration or reading.date_form or loads_as_decimals(reading)
    return replace(conversion, of_text=None) if conversion and is_number else conversion


def _labels(column: ColumnSpec) -> dict[Any, Label | None]:
    """The label of each cell. A missing one is NaN among numbers, and empty among text."""
    null = column.reading.null_label
    numbers = labels_by_number(column, markers_are_null=True)
    if numbers is not None and are_doubles(numbers):
        return {**numbers, math.nan: null}
    return usual_markers(column) | {"": null, "nan": null} | labels_by_text(column)


def _array(labels: Sequence[Label]) -> NDArray[Any]:
    array = np.array(labels)
    return array if array.dtype.kind in "bif" else np.array([*map(str, labels)], object)
