"""What goes on the page of each kind of result."""

from typing import Any, TypeAlias

from ramita.explain import segments
from ramita.explain.rates import positive_of
from ramita.messages import Message, _
from ramita.metrics import Evaluation
from ramita.report import charts
from ramita.report.html import headlines
from ramita.report.html.figures import figure_rows, group_metrics, model_rows
from ramita.report.html.matrix import matrix_of
from ramita.report.html.reading import table_facts
from ramita.report.html.rendering import render
from ramita.report.html.segments import segment_table_of
from ramita.report.html.slider import slider_for
from ramita.report.html.tree import picture_of, tree_part
from ramita.report.sentences import comparison as of_comparison
from ramita.report.sentences import evaluation as of_evaluation
from ramita.report.sentences import steering
from ramita.report.sentences import study as of_study
from ramita.report.sentences.aims import PROOF_NOTES, aim_sentences, other_notes
from ramita.report.sentences.gains import gains_sentence
from ramita.report.sentences.validation import catches, what_to_trust
from ramita.study import Comparison, Study
from ramita.table import Table
from ramita.validation import Scheme, Validation

Result: TypeAlias = Study | Comparison | Evaluation


def page_html(result: Result, table: Table | None = None) -> str:
    if isinstance(result, Evaluation):
        return render("evaluation.html", **evaluation_values(result, table))
    if isinstance(result, Study):
        return render("study.html", **study_values(result))
    return _comparison_page(result)


def notebook_html(result: Result | Validation) -> str:
    """The verdict, the tree and the main figures, with no scripts and no further fits."""
    parts: dict[str, Any]
    if isinstance(result, Evaluation):
        parts = {"headline": headlines.of_evaluation(result), "matrix": matrix_of(result)}
        parts |= {"figures": figure_rows(result), "curves": charts.of_scores(result)}
        remarks = list(of_evaluation.opening(result))
    elif isinstance(result, Validation):
        parts, remarks = _validation_parts(result), [_judged_by(result.scheme)]
    elif isinstance(result, Study):
        parts = _validation_parts(result.validation) | {"picture": picture_of(result.tree)}
        remarks = [_judged_by(result.validation.scheme), *aim_sentences(result.tree)]
    else:
        parts = {"headline": headlines.of_comparison(result), "figures": model_rows(result)}
        remarks = [_judged_by(result.scheme), *of_comparison.legend(result)]
    notes = other_notes(result.notes, PROOF_NOTES)
    return render("notebook.html", notes=notes, remarks=remarks, **parts)


def study_values(study: Study) -> dict[str, Any]:
    tree, validation = study.tree, study.validation
    about_the_tree = [
        of_study.why_one_leaf(study) if tree.n_leaves == 1 else None,
        *aim_sentences(tree),
        steering.saving_sentence(study),
        *other_notes(tree.notes),
    ]
    remarks = [
        *catches(validation.held_out),
        *of_study.cost_sources(study),
        what_to_trust(validation),
    ]
    main = _validation_parts(validation)
    every = figure_rows(validation.held_out, validation.train, every=True)
    return dict(
        **main,
        more_figures=every.without(main["figures"]),
        **held_out_parts(validation.held_out),
        classes=of_study.class_sizes(tree),
        notes=validation.notes,
        tree=tree_part(tree, study.worksheets, [said for said in about_the_tree if said]),
        alternatives=[(each.option, picture_of(each.tree)) for each in study.alternatives],
        alternative_headings=steering.alternative_headings(study),
        alternative_rows=steering.alternative_rows(study),
        segments=study.segments and segment_table_of(study.segments),
        scheme=validation.scheme,
        judged=_judged_by(validation.scheme),
        remarks=[remark for remark in remarks if remark is not None],
        closer=charts.of_study(study),
        reading=table_facts(study.data.table, study.data, tree),
    )


def _comparison_page(comparison: Comparison) -> str:
    tree, about_the_table = comparison.tree, comparison.data.notes
    return render(
        "comparison.html",
        headline=headlines.of_comparison(comparison),
        notes=[
            note
            for note in other_notes(comparison.notes, PROOF_NOTES)
            if note not in about_the_table
        ],
        tree=tree_part(tree, comparison.worksheets, aim_sentences(tree)),
        expert=comparison.expert and picture_of(comparison.expert),
        segments=None if positive_of(tree) is None else segment_table_of(segments(tree)),
        scheme=comparison.scheme,
        judged=_judged_by(comparison.scheme),
        models=model_rows(comparison),
        remarks=of_comparison.legend(comparison),
        rivals=charts.of_rivals(comparison),
        figures=figure_rows(
            comparison.models["tree"], aim=comparison.metric, main=comparison.metric
        ),
        **held_out_parts(comparison.models["tree"]),
        reading=table_facts(comparison.data.table, comparison.data, tree),
    )


def evaluation_values(evaluation: Evaluation, table: Table | None) -> dict[str, Any]:
    return dict(
        headline=headlines.of_evaluation(evaluation),
        about=list(of_evaluation.opening(evaluation)),
        notes=[note for note in evaluation.notes if table is None or note not in table.notes],
        figures=figure_rows(evaluation, every=True),
        **held_out_parts(evaluation),
        sentences=of_evaluation,
        reading=table_facts(table),
    )


def _judged_by(scheme: Scheme) -> Message:
    return _(
        "Judged by {scheme}. The bar is the 95% interval: the range to expect on new rows like "
        "these.",
        scheme=scheme.description,
    )


def _validation_parts(validation: Validation) -> dict[str, Any]:
    return {
        "headline": headlines.of_validation(validation),
        "figures": figure_rows(
            validation.held_out, validation.train, validation.aim, validation.main_metric
        ),
    }


def held_out_parts(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "evaluation": evaluation,
        "matrix": matrix_of(evaluation),
        "slider": slider_for(evaluation),
        "curves": charts.of_scores(evaluation),
        "gains": gains_sentence(evaluation),
        "decisions": charts.of_decisions(evaluation),
        "groups": charts.of_groups(evaluation),
        "group_metrics": group_metrics(evaluation),
    }
