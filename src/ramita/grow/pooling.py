"""Pools the rare categories of a column that has many, so that no model spells them."""

import re
from collections.abc import Container
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ramita.grow import tuning
from ramita.grow.recipe import Recipe
from ramita.table import Column, ColumnSpec, Table
from ramita.table.matching import folded
from ramita.tree import QuestionKind, Shape
from ramita.tree.shape import Ints

POOL = "(other)"


def pooled_spec(
    spec: ColumnSpec, rows: NDArray[np.int64], outline: str = ""
) -> tuple[ColumnSpec, Ints] | None:
    """Given each category's `rows`, the column with its pool last, and each category's new code.

    A label that the text of the user's `outline` names is never pooled.
    """
    is_rare = rows < tuning.FEWEST_IN_A_CATEGORY
    if words := set(_words(outline)):
        is_rare &= [not words.issuperset(_words(str(label))) for label in spec.categories]
    if spec.ordered or np.count_nonzero(rows) <= tuning.MANY_CATEGORIES or not rows[is_rare].any():
        return None
    is_rare |= [label == POOL for label in spec.categories]
    kept = [spec.categories[code] for code in np.flatnonzero(~is_rare)]
    codes = np.where(is_rare, len(kept), np.cumsum(~is_rare) - 1).astype(np.int32)
    known = set(kept)
    spellings = tuple(pair for pair in spec.reading.spellings if pair[1] in known)
    reading = replace(spec.reading, spellings=spellings, pooled=True)
    return replace(spec, categories=(*kept, POOL), reading=reading), codes


def with_pools(table: Table, recipe: Recipe, but: Container[str] = ()) -> Table:
    """Only the default tree pools."""
    if recipe.search != "default":
        return table
    outline = str(recipe.start or "")
    columns = (each if each.name in but else _pooled(each, outline) for each in table.columns)
    return replace(table, columns=tuple(columns))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", folded(text))


def _pooled(column: Column, outline: str) -> Column:
    if len(column.categories) <= tuning.MANY_CATEGORIES:
        return column
    rows = np.bincount(column.values + 1, minlength=len(column.categories) + 1)[1:]
    if (found := pooled_spec(column.spec, rows, outline)) is None:
        return column
    spec, codes = found
    values = np.append(codes, np.int32(-1))[column.values]
    return replace(column, values=values, categories=spec.categories, reading=spec.reading)


def with_others_as_pools(shape: Shape, columns: tuple[ColumnSpec, ...]) -> Shape:
    """Where a node saw a pool, any category that it did not see takes the pool's branch. A
    program that has the rare labels as they were typed then sends them the right way."""
    if not any(column.reading.pooled for column in columns):
        return shape
    others = shape.heavier_branch.copy()
    for node in np.flatnonzero(shape.kind == QuestionKind.SUBSET):
        column, last = columns[shape.column[node]], shape.category_start[node + 1] - 1
        if column.reading.pooled and shape.category[last] == len(column.categories) - 1:
            others[node] = shape.category_branch[last]
    return replace(shape, heavier_branch=others)
