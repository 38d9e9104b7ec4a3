"""Judge any classifier: scikit-learn's metrics under their own names, and `evaluate`."""

from ramita.metrics.classes import choose_positive, rare_class, recommended_metric
from ramita.metrics.evaluation import Evaluation
from ramita.metrics.familiar.agreement import (
    accuracy_score,
    balanced_accuracy_score,
    cohen_kappa_score,
    confusion_matrix,
    matthews_corrcoef,
)
from ramita.metrics.familiar.areas import average_precision_score, roc_auc_score
from ramita.metrics.familiar.curves import auc, precision_recall_curve, roc_curve
from ramita.metrics.familiar.precision_recall import (
    f1_score,
    fbeta_score,
    precision_recall_fscore_support,
    precision_score,
    recall_score,
)
from ramita.metrics.familiar.probabilities import brier_score_loss, log_loss
from ramita.metrics.familiar.report import classification_report
from ramita.metrics.figures.estimate import Estimate, metric_name
from ramita.metrics.from_counts import evaluate_counts
from ramita.metrics.from_folds import evaluate_folds
from ramita.metrics.from_rows import evaluate
from ramita.metrics.rows.answers import Answers
from ramita.metrics.rows.curve import Curve

__all__ = [
    "Answers",
    "Curve",
    "Estimate",
    "Evaluation",
    "accuracy_score",
    "auc",
    "average_precision_score",
    "balanced_accuracy_score",
    "brier_score_loss",
    "choose_positive",
    "classification_report",
    "cohen_kappa_score",
    "confusion_matrix",
    "evaluate",
    "evaluate_counts",
    "evaluate_folds",
    "f1_score",
    "fbeta_score",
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
]
