"""What column costs saved, how steady a tree's questions are, and which other trees would do."""

import numpy as np

from ramita.messages import Message, _, listed, ngettext, quoted
from ramita.metrics import Evaluation, figure_text, interval_heading, interval_text, metric_name
from ramita.study import Study
from ramita.tree import Tree

_MOST_NAMES = 6


def saving_sentence(study: Study) -> Message | None:
    plain, own = study.plain_mean_cost, study.tree.mean_cost
    if plain is None:
        return None
    if own >= plain:
        return _(
            "That saves nothing: with no heed of costs, it would be {plain:,.2f}.", plain=plain
        )
    return _(
        "With no heed of costs it would be {plain:,.2f}, so that saves {share:.0%}.",
        plain=plain,
        share=1 - own / plain,
    )


def stability_sentence(study: Study) -> Message | None:
    stability, tree = study.stability, study.tree
    asked = np.count_nonzero(~tree.shape.is_leaf)
    if stability is None or asked == len(tree.constraints.fixed):
        return None  # Nothing was learnt that could vary.
    first, (fewest, most) = tree.question(0).column.name, stability.leaves
    sizes = ngettext("{n:,} leaf", "{n:,} leaves", most)
    if fewest < most:
        sizes = _("{low:,} to {high:,} leaves", low=fewest, high=most)
    if tree.constraints.fixed:
        return _(
            "Stability: the {trees} trees grown in the folds have {sizes}.",
            trees=stability.trees,
            sizes=sizes,
        )
    return _(
        "Stability: {column} is the first question in {same} of the {trees} trees grown in the "
        "folds, which have {sizes}.",
        same=round(stability.first_question.get(first, 0) * stability.trees),
        trees=stability.trees,
        column=quoted(first),
        sizes=sizes,
    )


def alternative_headings(study: Study) -> list[str]:
    """Of `alternative_rows`."""
    metric = metric_name(study.validation.main_metric)
    return [_("to get it"), _("columns"), _("leaves"), metric, interval_heading()]


def alternative_rows(study: Study) -> list[list[str]]:
    """The chosen tree, and then each alternative. A tree's first column is its first question."""
    metric = study.validation.main_metric

    def row(name: str, tree: Tree, held_out: Evaluation) -> list[str]:
        asking = (node for node in range(tree.n_nodes) if not tree.is_leaf(node))
        names = dict.fromkeys(tree.columns[tree.shape.column[node]].name for node in asking)
        figure = held_out.metrics[metric]
        texts = figure_text(metric, figure.value), interval_text(metric, figure)
        return [name, listed(names, _MOST_NAMES), str(tree.n_leaves), *texts]

    others = (row(each.option, each.tree, each.held_out) for each in study.alternatives)
    return [row(_("this tree"), study.tree, study.validation.held_out), *others]
