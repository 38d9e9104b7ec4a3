"""What is said as a class watches a tree overfit, or a ROC curve being built."""

from collections.abc import Iterator

from ramita.explain.wording import amount_text
from ramita.messages import _
from ramita.metrics import Evaluation, figure_text
from ramita.metrics.figures.estimate import amount
from ramita.report.sentences.evaluation import threshold_sentence
from ramita.study.overfitting import DepthTrial
from ramita.study.roc import RocSteps
from ramita.validation.standing import standard_error


def about_depth(trial: DepthTrial, depth: int) -> str:
    """One held-out share is a small test, so a difference counts only past its standard error."""
    point, best = trial.curve.points[depth - 1], trial.best
    behind = (best.held_out.value or 0) - (point.held_out.value or 0)
    if depth == best.size:
        return _("No depth does better on the held-out rows.")
    if behind <= standard_error(best.held_out):
        return _(
            "On the held-out rows it does about as well as the best depth, {depth}.",
            depth=best.size,
        )
    if depth < best.size:
        return _(
            "It underfits: it is too simple for the pattern. Depth {depth} does better on the "
            "held-out rows.",
            depth=best.size,
        )
    return _(
        "It overfits: its last questions fence in single training rows, and it does worse on the "
        "held-out rows than at depth {depth}.",
        depth=best.size,
    )


def about_threshold(steps: RocSteps, step: int) -> str:
    threshold = steps.curve.thresholds[step - 1] if step else None
    return threshold_sentence(str(steps.whole.positive), threshold, steps.every)


def roc_move(steps: RocSteps, step: int) -> str:
    """Why the curve went the way that it did."""
    if not step:
        return _("There are no true positives and no false ones: the curve starts at (0, 0).")
    tp, fp = steps.added_by(step)
    if not fp:
        return _("True positives rise by {tp}: the curve goes up.", tp=amount_text(tp))
    if not tp:
        return _("False positives rise by {fp}: the curve goes right.", fp=amount_text(fp))
    return _(
        "True positives rise by {tp}, and false ones by {fp}: the curve goes up and right.",
        tp=amount_text(tp),
        fp=amount_text(fp),
    )


def roc_sums(steps: RocSteps, step: int, at_step: Evaluation) -> Iterator[str]:
    """The two coordinates of its point."""
    recall, specificity = (at_step.metrics[key] for key in ("recall", "specificity"))
    yield f"{recall.arithmetic} = {figure_text('recall', recall.value)}"
    yield _(
        "false positive rate = FP / (FP + TN) = {fp} / {all} = {rate}",
        fp=amount(steps.called_positive(step)[1]),
        all=amount(steps.curve.negatives),
        rate=figure_text("specificity", 1 - (specificity.value or 0)),
    )
    if step == steps.last:
        auc = steps.whole.metrics["auc"]
        yield f"{auc.arithmetic} = {figure_text('auc', auc.value)}"


def roc_remarks(steps: RocSteps) -> Iterator[str]:
    yield _(
        "The shaded rows are called “{label}”. Each threshold gives one matrix, and each matrix "
        "one point of the curve.",
        label=str(steps.whole.positive),
    )
    if steps.last < len(steps.every.thresholds):
        yield _(
            "These are {some:,} of the {all:,} thresholds, evenly spread.",
            some=steps.last,
            all=len(steps.every.thresholds),
        )
