"""Judge any classifier: scikit-learn's metrics under their own names, and `evaluate`."""

from ramita.metrics.classes import choose_positive, rare_class, recommended_metric
from ramita.metrics.evaluation import Evaluation
from ramita.metrics.figures.catalogue import (
    METRICS,
    figure_text,
    interval_heading,
    interval_text,
    metric_name,
)
from ramita.metrics.figures.counts import Counts
from ramita.metrics.figures.estimate import Estimate
from ramita.metrics.figures.metric import Metric
from ramita.metrics.figures.thresholds import best_cut, choose_threshold
from ramita.metrics.from_counts import evaluate_counts
from ramita.metrics.from_folds import evaluate_folds
from ramita.metrics.from_rows import evaluate
from ramita.metrics.groups import check_group_count, with_groups
from ramita.metrics.rows.answers import Answers
from ramita.metrics.rows.curve import Curve
from ramita.metrics.sklearn_api.agreement import (
    accuracy_score,
    balanced_accuracy_score,
    cohen_kappa_score,
    confusion_matrix,
    matthews_corrcoef,
)
from ramita.metrics.sklearn_api.areas import average_precision_score, roc_auc_score
from ramita.metrics.sklearn_api.curves import auc, precision_recall_curve, roc_curve
from ramita.metrics.sklearn_api.precision_recall import (
    f1_score,
    fbeta_score,
    precision_recall_fscore_support,
    precision_score,
    recall_score,
)
from ramita.metrics.sklearn_api.probabilities import brier_score_loss, log_loss
from ramita.metrics.sklearn_api.report import classification_report

__all__ = [
    "METRICS",
    "Answers",
    "Counts",
    "Curve",
    "Estimate",
    "Evaluation",
    "Metric",
    "accuracy_score",
    "auc",
    "average_precision_score",
    "balanced_accuracy_score",
    "best_cut",
    "brier_score_loss",
    "check_group_count",
    "choose_positive",
    "choose_threshold",
    "classification_report",
    "cohen_kappa_score",
    "confusion_matrix",
    "evaluate",
    "evaluate_counts",
    "evaluate_folds",
    "f1_score",
    "fbeta_score",
    "figure_text",
    "interval_heading",
    "interval_text",
    "log_loss",
    "matthews_corrcoef",
    "metric_name",
    "precision_recall_curve",
    "precision_recall_fscore_support",
    "precision_score",
    "rare_class",
    "recall_score",
    "recommended_metric",
    "roc_auc_score",
    "roc_curve",
    "with_groups",
]
