"""What `learn` prints: the table, the tree, its held-out figures, other sizes and the verdict."""

from rich.console import Group, RenderableType

from ramita.messages import _, option
from ramita.report.sentences.aims import aim_sentences, other_notes
from ramita.report.sentences.gains import gains_sentence
from ramita.report.sentences.steering import (
    alternative_headings,
    alternative_rows,
    saving_sentence,
    stability_sentence,
)
from ramita.report.sentences.study import class_sizes, cost_sources, table_size, why_one_leaf
from ramita.report.sentences.validation import shown_metrics
from ramita.report.terminal.confusion import confusion_table
from ramita.report.terminal.evaluation import figure_table, groups_view
from ramita.report.terminal.layout import (
    as_text,
    grid,
    indented,
    note_lines,
    paragraphs,
    prose,
    section,
    titled,
)
from ramita.report.terminal.scores import score_sections
from ramita.report.terminal.segments import segments_view
from ramita.report.terminal.tree import tree_view
from ramita.report.terminal.validation import curve_view, figures_view, verdict_view
from ramita.study import Study
from ramita.validation import Validation, ValidationCurve

_MOST_LEAVES = 20
_MOST_SEGMENTS = 3
_MOST_CATEGORIES = 10


def study_text(study: Study) -> str:
    notes = other_notes(study.notes)
    return as_text(paragraphs(note_lines(notes), study_view(study, whole="print(study.tree)")))


def study_view(
    study: Study, *, full: bool = False, learning_curve: bool = False, whole: str = "--full"
) -> RenderableType:
    """All but the notes. `whole` is how this reader can ask for all of a large tree."""
    tree, validation = study.tree, study.validation
    shortened = not full and tree.n_leaves > _MOST_LEAVES
    hint = _("Only the main branches are shown: {whole} prints them all.", whole=whole)
    remarks = prose(
        hint if shortened else None,
        why_one_leaf(study) if tree.n_leaves == 1 else None,
        *aim_sentences(tree),
        saving_sentence(study),
    )
    outline = tree_view(tree) if full else tree_view(tree, _MOST_LEAVES, _MOST_CATEGORIES)
    gains = gains_sentence(validation.held_out) if tree.n_leaves > 1 else None
    return paragraphs(
        titled(_("The table:"), table_size(study), class_sizes(tree)),
        Group(outline, indented(remarks, prose(stability_sentence(study)))),
        _segments(study, full),
        Group(figures_view(validation, cost_sources(study)), indented(prose(gains))),
        *(_more_figures(validation) if full else ()),
        groups_view(validation.held_out, full=full),
        _alternatives(study),
        _other_sizes(validation.size_curve),
        _more_rows(validation.learning_curve) if learning_curve else None,
        verdict_view(validation.verdict),
    )


def _segments(study: Study, full: bool) -> RenderableType | None:
    if study.segments is None or len(study.segments) < 2:
        return None
    return segments_view(study.segments, None if full else _MOST_SEGMENTS)


def _more_figures(validation: Validation) -> list[RenderableType]:
    held_out, shown = validation.held_out, shown_metrics(validation.held_out, validation.aim)
    others = [metric for metric in held_out.metrics if metric not in shown]
    return [
        section(_("More figures"), figure_table(held_out, others)),
        section(_("Confusion matrix"), confusion_table(held_out)),
        *score_sections(held_out),
    ]


def _alternatives(study: Study) -> RenderableType | None:
    if not study.alternatives:
        return None
    table = grid(alternative_headings(study), alternative_rows(study), "ll")
    return section(_("Other trees that do about as well"), table)


def _other_sizes(curve: ValidationCurve | None) -> RenderableType | None:
    if curve is None or len(curve.points) < 2:
        return None
    how = _("to ask for one, set {size}", size=option("leaves"))
    title = titled(_("Other sizes:"), how)
    return Group(title, indented(curve_view(curve, _("leaves, at most"))))


def _more_rows(curve: ValidationCurve | None) -> RenderableType | None:
    if curve is None:
        return None
    title = titled(
        _("With fewer rows:"), _("if the held-out figure is still improving, more would help")
    )
    return Group(title, indented(curve_view(curve, _("rows"))))
