"""A tree as a workbook to hand over: a case to try, its segments, its picture and its figures."""

import io
from datetime import datetime
from typing import Any

from ramita.explain import rules_of
from ramita.explain.conditions import all_text
from ramita.explain.rates import positive_of, segments
from ramita.export.case_sheet import add_case_sheet
from ramita.export.excel_syntax import in_a_cell
from ramita.export.pictures import to_png
from ramita.export.sheets import Entry, SheetWriter
from ramita.export.stored import as_exported
from ramita.export.xlsx_file import new_workbook
from ramita.messages import _, multilingual
from ramita.metrics.figures.catalogue import METRICS
from ramita.plot.colours import BLUE, tint
from ramita.report.sentences.provenance import command_for
from ramita.report.sentences.segments import segments_key, segments_source
from ramita.tree import Tree

_HEADINGS = 4
"""The row of a table's headings, counted from 0."""
_RULE_WIDTH, _WIDEST_COLUMN, _PIXELS_PER_CHARACTER = 70, 255, 10
_CREATED = datetime(2000, 1, 1)
"""Fixed, so that the same tree gives the same bytes."""


@multilingual
def to_xlsx(tree: Tree, *, lang: str | None = None) -> bytes:
    """The workbook's words are in the language. Its formulas work in any Excel from 2013 on."""
    file = io.BytesIO()
    with new_workbook(file, "xlsx", in_memory=True) as book:
        book.set_properties(book.doc_properties | {"created": _CREATED})
        add_case_sheet(book, as_exported(tree))
        if positive_of(tree) is None:
            _add_rules(book, tree)
        else:
            _add_segments(book, tree)
        _add_picture(book, tree)
        _add_figures(book, tree)
        _add_provenance(book, tree)
    return file.getvalue()


def _add_segments(book: Any, tree: Tree) -> None:
    found = segments(tree)
    rate = _("rate of “{label}”", label=str(found.positive))
    headings = [_("share"), rate, _("95%: from"), _("95%: to"), _("lift"), _("captured")]
    rows: list[list[Entry]] = [
        [
            (each.leaf, "left"),
            (each.rule, "wrapped"),
            (in_a_cell(each.prediction), "left wrapped"),
            (each.rows, "count"),
            *((x, "percent") for x in (each.share, each.rate.value, each.rate.low, each.rate.high)),
            (each.lift, "times"),
            (each.captured, "percent"),
        ]
        for each in found
    ]
    sheet = _leaves_sheet(book, tree, headings, rows)
    sheet.paragraph(1, segments_source(found))
    sheet.paragraph(2, segments_key(found))
    bars = {"type": "data_bar", "bar_color": tint(BLUE, 0.35), "bar_solid": True}
    bars |= {"min_type": "num", "min_value": 0}
    sheet.cells.conditional_format(_HEADINGS + 1, 5, _HEADINGS + len(rows), 5, bars)


def _add_rules(book: Any, tree: Tree) -> None:
    """With more than two classes, no one rate ranks the leaves."""
    rows: list[list[Entry]] = [
        [
            (rule.leaf, "left"),
            (all_text(rule.conditions) or _("all the rows"), "wrapped"),
            (in_a_cell(rule.prediction), "left wrapped"),
            (rule.rows, "count"),
            (rule.precision, "percent"),
        ]
        for rule in sorted(rules_of(tree), key=lambda rule: -rule.rows)
    ]
    sheet = _leaves_sheet(book, tree, [_("precision")], rows)
    sheet.paragraph(1, _("These figures are of the training rows, so they flatter."))


def _leaves_sheet(
    book: Any, tree: Tree, figures: list[Any], rows: list[list[Entry]]
) -> SheetWriter:
    title = _("The segments of {target}", target=tree.target)
    widths = [7, _RULE_WIDTH, 16, 10, *(min(max(len(name) + 3, 11), 30) for name in figures)]
    sheet = SheetWriter(book, _("Segments"), title, widths)
    words: list[Entry] = [(name, "heading") for name in (_("leaf"), _("rule"), _("answer"))]
    sheet.write(_HEADINGS, words + [(name, "heading right") for name in (_("rows"), *figures)])
    for at, entries in enumerate(rows, _HEADINGS + 1):
        sheet.write(at, entries)
        sheet.fit_height(at, len(str(entries[1][0])), _RULE_WIDTH)
    sheet.cells.freeze_panes(_HEADINGS + 1, 0)
    return sheet


def _add_picture(book: Any, tree: Tree) -> None:
    title = _("The tree for {target}", target=tree.target)
    png = to_png(tree)
    # A picture is pinned to cells, whose width depends on the fonts. Within one it keeps its shape.
    width = min(int.from_bytes(png[16:20]) // _PIXELS_PER_CHARACTER, _WIDEST_COLUMN)
    picture = {"image_data": io.BytesIO(png), "description": title}
    SheetWriter(book, _("Tree"), title, [width]).cells.insert_image(2, 0, "tree.png", picture)


def _add_figures(book: Any, tree: Tree) -> None:
    sheet = SheetWriter(book, _("Figures"), _("How well it predicts"), [38, 11, 13, 13, 90])
    if tree.record is None or not tree.record.held_out:
        sheet.paragraph(1, _("This model keeps no held-out figures. Learn it with ramita learn."))
        return
    sheet.paragraph(1, _("These figures are of rows that the tree did not learn from."))
    numbers: list[Entry] = [
        (x, "heading right") for x in (_("value"), _("95%: from"), _("95%: to"))
    ]
    sheet.write(3, [(_("metric"), "heading"), *numbers, ("", "heading")])
    positive = None if tree.method.positive is None else str(tree.method.positive)
    kept = [metric for metric in METRICS.values() if metric.key in tree.record.held_out]
    for row, metric in enumerate(kept, 4):
        figures: list[Entry] = [(x, metric.format) for x in tree.record.held_out[metric.key]]
        meaning = metric.meaning(positive), "note wrapped indented"
        sheet.write(row, [(metric.name(), "wrapped"), *figures, meaning])


def _add_provenance(book: Any, tree: Tree) -> None:
    sheet = SheetWriter(book, _("Provenance"), _("How this model was made"), [22, 100])
    if (made := tree.provenance) is None:
        sheet.paragraph(1, _("This model does not say how it was made."))
        return
    facts = [
        (_("Ramita’s version"), made.version),
        (_("data"), made.name),
        (_("rows"), made.rows),
        ("SHA-256", made.sha256),
        (_("command"), command_for(made)),
    ]
    for row, (name, value) in enumerate((fact for fact in facts if fact[1] is not None), 2):
        sheet.write(row, [(name, "note"), (value, "left wrapped")])
