"""Spellings of one label: Sí, si and SI."""

import re
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from ramita.messages import Note, _, as_flag, listed
from ramita.messages.quoting import quoted_cell
from ramita.table.matching import case_has_meaning, folded, is_short_code
from ramita.table.text.cells import Cells, shortened
from ramita.table.text.spelling import TextColumn

# Beyond this a column holds identifiers or free text, where case may be all that differs.
_MOST_SHAPES = 10_000
_GARBLED = re.compile("Ã[\xa1-\xbf]")
_INITIALS = [set(pair) for pair in ("mf", "hm", "vm", "yn", "sn", "tf", "vf")]
"""Of male and female, yes and no, true and false, in English and in Spanish."""
_RARE = 0.1
_SLIPS = ".,;:'\"` "


def merged_spellings(cells: Cells, missing: frozenset[str]) -> dict[str, str]:
    """Each rarer spelling of a label, with the commonest. Ties go to the first in sorted order.

    Words are joined whatever their case. Short codes are joined only where that looks like a slip.
    """
    if len(cells.shapes) > _MOST_SHAPES:
        return {}
    shapes = cells.census.keys() - missing
    if len(set(map(folded, shapes))) == len(shapes):
        return {}
    positions, texts = cells.texts()
    counts = dict(zip(texts, np.bincount(positions).tolist(), strict=True))
    spellings = defaultdict(list)
    for text in sorted(texts, key=lambda text: -counts[text]):
        if text not in missing:
            spellings[folded(text)].append(text)
    are_initials = len(spellings) <= 4 and any(pair <= spellings.keys() for pair in _INITIALS)

    def is_meant(group: list[str]) -> bool:
        is_common = counts[group[1]] > _RARE * counts[group[0]]
        is_short = is_short_code(group[0]) and not are_initials
        return any(map(case_has_meaning, group)) or (is_short and is_common)

    groups = [group for group in spellings.values() if len(group) > 1]
    if any(map(is_meant, groups)):  # Then case counts in all the column's codes.
        groups = [g for g in groups if not (is_meant(g) or is_short_code(g[0], most=3))]
    return {other: kept for kept, *others in groups for other in others}


def lookalike_notes(
    name: str, cells: Cells, missing: frozenset[str], merged: Collection[str]
) -> list[Note]:
    """`male.` beside `male`, or `a` beside `A`, may be a slip, or may be meant: they stay apart."""
    if len(cells.shapes) > _MOST_SHAPES:
        return []
    if len({folded(shape).strip(_SLIPS) for shape in cells.census}) == len(cells.census):
        return []
    first: dict[str, str] = {}
    for text in cells.texts()[1]:
        key = folded(text).strip(_SLIPS)
        if not key or text in missing or text in merged or case_has_meaning(text):
            continue
        if first.setdefault(key, text) != text:
            message = _(
                "In “{name}”, “{one}” and “{other}” were read as different labels.",
                name=name,
                one=quoted_cell(shortened(first[key])),
                other=quoted_cell(shortened(text)),
            )
            return [Note("similar_labels", message)]
    return []


def garbled_notes(column: TextColumn) -> list[Note]:
    """`aÃ±o` for `año` comes of joining files in two encodings, or of saving one wrongly."""
    cells = column.cells
    if len(cells.shapes) > _MOST_SHAPES or not (
        garbled := set(filter(_GARBLED.search, cells.census))
    ):
        return []
    message = _(
        "“{name}” has garbled accents, as in {cell}. The file may mix two encodings.",
        name=column.name,
        cell=column.example(cells.where(garbled)),
    )
    return [Note("garbled_labels", message)]


def merged_note(name: str, merged: dict[str, str]) -> Note:
    changes = [
        _(
            "“{other}” as “{kept}”",
            other=quoted_cell(shortened(other)),
            kept=quoted_cell(shortened(kept)),
        )
        for other, kept in merged.items()
    ]
    return Note(
        "labels_merged",
        _(
            "In “{name}”, spellings of one label were joined: {changes}. To keep them apart, "
            "use {exact}.",
            name=name,
            changes=listed(changes, most=4),
            exact=as_flag("exact_labels", True),
        ),
    )
