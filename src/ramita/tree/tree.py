"""A finished tree."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.files import FilePath
from ramita.messages import Note, Spoken, _, multilingual
from ramita.table import Column, ColumnSpec, Label, Reading, as_table
from ramita.table.conform import changes_numbers
from ramita.tree.answers import by_row, label_array, threads_for
from ramita.tree.constraints import Constraints, path_costs
from ramita.tree.criteria import impurity
from ramita.tree.method import Method
from ramita.tree.provenance import Provenance
from ramita.tree.questions import Question, question_at
from ramita.tree.record import Record
from ramita.tree.rows import line_up, new_category_notes
from ramita.tree.shape import Ints, Shape

if TYPE_CHECKING:
    from ramita.explain import Explanation

_ROUTED_TYPES = tuple(map(np.dtype, (np.float64, np.float32, np.int64)))


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Spoken):
    """Nodes are numbered in preorder from 0. Arrays have a row per node and a column per class.

    `rows`, in the methods, is a Table, a dataframe, an array, a list of dicts or one dict.
    """

    shape: Shape
    columns: tuple[ColumnSpec, ...]
    """All the columns that the tree was offered; see `used_columns`."""
    named: bool
    target: str
    classes: tuple[Label, ...]
    counts: NDArray[np.int64]
    """Real training rows."""
    weights: NDArray[np.float64]
    """`counts` under the sample and class weights."""
    probabilities: NDArray[np.float64]
    decisions: Ints
    """The class that each node would give, as a position in `classes`."""
    method: Method = field(default_factory=Method)
    constraints: Constraints = field(default_factory=Constraints, kw_only=True)
    record: Record | None = field(default=None, kw_only=True)
    """What `learn` found, for `check` to compare with."""
    notes: tuple[Note, ...] = ()
    target_reading: Reading = field(default_factory=Reading)
    grouping: tuple[tuple[Label, Label], ...] = ()
    """Each label in the file with its class, where some labels were set against the rest."""
    provenance: Provenance | None = None
    """`None` in a model of version 1."""

    @property
    def n_nodes(self) -> int:
        return len(self.shape)

    @property
    def n_leaves(self) -> int:
        return int(self.shape.is_leaf.sum())

    @property
    def depth(self) -> int:
        return int(self.shape.depths.max())

    @property
    def mean_questions(self) -> float:
        """How many questions a training row is asked, on average."""
        return float(self.counts[~self.shape.is_leaf].sum() / self.counts[0].sum())

    @property
    def mean_cost(self) -> float:
        """What a training row pays for the columns that it is asked about, on average."""
        given, leaves = self.constraints.column_costs, self.shape.is_leaf
        paid = path_costs(self.shape, np.array([given.get(c.name, 1.0) for c in self.columns]))
        return float(np.average(paid[leaves], weights=self.counts[leaves].sum(axis=1)))

    @property
    def used_columns(self) -> tuple[ColumnSpec, ...]:
        return tuple(self.columns[at] for at in self._used)

    @property
    def importances(self) -> NDArray[np.float64]:
        """Each column's share of the impurity that the tree removes; all 0 for a lone leaf."""
        mixed = self.weights.sum(axis=1) * impurity(self.weights, self.method.criterion)
        gains = mixed - np.bincount(self.shape.parent[1:], mixed[1:], self.n_nodes)
        asks = ~self.shape.is_leaf
        by_column = np.bincount(self.shape.column[asks], gains[asks].clip(0), len(self.columns))
        return np.asarray(by_column / (by_column.sum() or 1), dtype=np.float64)

    def is_leaf(self, node: int) -> bool:
        return bool(self.shape.is_leaf[node])

    def children(self, node: int) -> tuple[int, ...]:
        """The node that each branch leads to; none for a leaf."""
        return self.shape.children(node)

    def question(self, node: int) -> Question:
        if not 0 <= node < self.n_nodes or self.is_leaf(node):
            raise RamitaError(_("Node {node} asks no question.", node=node))
        return question_at(self.shape, node, self.columns[self.shape.column[node]])

    def path(self, node: int) -> list[tuple[int, int]]:
        """The (node, branch taken) steps from the root to `node`."""
        steps = []
        while node > 0:
            parent = int(self.shape.parent[node])
            steps.append((parent, self.children(parent).index(node)))
            node = parent
        return steps[::-1]

    def line_up(self, rows: object) -> dict[int, Column]:
        """The columns of `rows` that the tree asks about, by their position in `columns`."""
        return line_up(as_table(rows), self.columns, self._used, self.named)

    def apply(self, rows: object, *, n_jobs: int | None = None) -> Ints:
        """The leaf that each row reaches."""
        if (
            type(rows) is np.ndarray
            and rows.shape[1:] == self._matrix_shape
            and rows.dtype.kind in "fiu"
        ):
            if rows.dtype not in _ROUTED_TYPES or not rows.flags.aligned:
                rows = rows.astype(np.float64)
            return self.shape.router.route_matrix(rows, threads_for(len(rows), n_jobs))
        table = as_table(rows)
        columns = self.line_up(table)
        cells = [columns[at].values if at in columns else None for at in range(len(self.columns))]
        return self.shape.router.route(cells, len(table), threads=threads_for(len(table), n_jobs))

    def predict(self, rows: object) -> NDArray[Any]:
        return by_row(self._labels, self.apply(rows))

    def predict_proba(self, rows: object) -> NDArray[np.float64]:
        return by_row(self.probabilities, self.apply(rows))

    def notes_on(self, rows: object) -> list[Note]:
        """What to know before trusting the predictions for `rows`: which categories are new."""
        return new_category_notes(self.line_up(rows), self.columns)

    def why(self, rows: object) -> "list[Explanation]":
        """For each row, the questions asked, its answers and the leaf that it reached."""
        from ramita.explain import why

        return why(self, rows)

    def save(self, path: FilePath) -> None:
        from ramita.tree.storage import save

        save(self, path)

    @multilingual
    def __str__(self) -> str:
        from ramita.report.terminal.tree import tree_text

        return tree_text(self)

    def __repr__(self) -> str:
        return f"<Tree for {self.target!r}: {self.n_leaves} leaves, depth {self.depth}>"

    @multilingual
    def _repr_svg_(self) -> str:
        from ramita.plot import tree_svg

        return tree_svg(self)

    @cached_property
    def _used(self) -> list[int]:
        return [int(at) for at in np.unique(self.shape.column) if at >= 0]

    @cached_property
    def _matrix_shape(self) -> tuple[int] | None:
        """The shape of a row of plain numbers that needs no lining up, if there is one."""
        plain = all(
            c.kind == "numeric" and not changes_numbers(c.reading) for c in self.used_columns
        )
        return (len(self.columns),) if plain else None

    @cached_property
    def _labels(self) -> NDArray[Any]:
        return label_array(self.classes)[self.decisions]
