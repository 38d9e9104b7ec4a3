"""`ramita.metrics` beside scikit-learn and rapidstats, input checks included.

Labels are int64 with 30% positives, and scores are float64 probabilities, nearly all distinct. Each
time is the best of several runs, or one run if that takes seconds. `evaluate`, with its intervals,
is set against one scikit-learn call for each value that it has one for; with many classes, scikit-
learn is let off with the AUC against the rest, far quicker than its AUC by pairs. Memory is the
rise in resident size during one call, in a new process. A ratio above 1 is in Ramita's favour.
"""

import argparse
import warnings
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import rapidstats.metrics
import sklearn.metrics

import ramita.metrics
from benchmarks.harness import peak_bytes, print_header, print_row, seconds, seconds_per_call
from benchmarks.startup import python

LIBRARIES = {"Ramita": ramita.metrics, "scikit-learn": sklearn.metrics}


def two_classes(rows):
    random = np.random.default_rng(0)
    truth = (random.random(rows) < 0.3).astype(np.int64)
    scores = 1 / (1 + np.exp(0.75 - random.normal(1.5 * truth)))
    return truth, (scores >= 0.5).astype(np.int64), scores, {}


def text_labels(rows, dtype):
    truth, predicted, scores, options = two_classes(rows)
    words = np.array(["no", "yes"], dtype=dtype)
    return words[truth], words[predicted], scores, options


def weighted(rows):
    return *two_classes(rows)[:3], {"sample_weight": np.random.default_rng(1).random(rows)}


def many_classes(rows):
    random = np.random.default_rng(0)
    truth = random.integers(0, 100, rows)
    scores = random.random((rows, 100))
    scores[np.arange(rows), truth] += 0.5
    return truth, scores.argmax(axis=1), scores / scores.sum(axis=1, keepdims=True), {}


def confusion(library, truth, predicted, scores, options):
    return library.confusion_matrix(truth, predicted, **options)


def macro_f1(library, truth, predicted, scores, options):
    return library.f1_score(truth, predicted, average="macro", **options)


def auc(library, truth, predicted, scores, options):
    return library.roc_auc_score(truth, scores, multi_class="ovr", **options)


def everything(library, truth, predicted, scores, options):
    if library is ramita.metrics:
        return library.evaluate(truth, predicted, scores, **options).to_dict()
    of_labels = (
        library.confusion_matrix,
        library.accuracy_score,
        library.precision_recall_fscore_support,  # Specificity is the other class's recall.
        library.balanced_accuracy_score,
        library.matthews_corrcoef,
        library.cohen_kappa_score,
    )
    of_scores = [partial(library.roc_auc_score, multi_class="ovr")]
    if scores.ndim == 1:
        positive = "yes" if isinstance(truth[0], str) else 1
        of_scores.append(partial(library.roc_curve, pos_label=positive))
        of_scores.append(partial(library.average_precision_score, pos_label=positive))
        of_scores.append(partial(library.brier_score_loss, pos_label=positive))
        of_labels += (library.class_likelihood_ratios,)
    else:
        of_scores.append(library.average_precision_score)
    return [metric(truth, predicted, **options) for metric in of_labels] + [
        metric(truth, scores, **options) for metric in of_scores
    ]


def prepared(work, library, rows):
    return partial(work, LIBRARIES[library], *two_classes(rows))


def main_table(rows):
    inputs = truth, predicted, scores, _options = two_classes(rows)
    rapid = {
        confusion: partial(rapidstats.metrics.confusion_matrix, truth, predicted),
        auc: partial(rapidstats.metrics.roc_auc, truth, scores),
    }
    print_header(f"{rows:,} rows", "Ramita", "against scikit-learn", "against rapidstats")
    for name, work in ("confusion matrix", confusion), ("AUC", auc), ("`evaluate`", everything):
        ours, theirs = (seconds(partial(work, each, *inputs)) for each in LIBRARIES.values())
        rival = f"{seconds(rapid[work]) / ours:.1f}×" if work in rapid else ""
        print_row(name, f"{1000 * ours:.1f} ms", f"{theirs / ours:.1f}×", rival)


def memory_table(rows):
    print_header("peak memory", *LIBRARIES)
    for name, work in ("confusion matrix", confusion), ("AUC", auc), ("`evaluate`", everything):
        peaks = (peak_bytes(prepared, work, library, rows) for library in LIBRARIES)
        print_row(name, *(f"{peak / 2**20:.0f} MB" for peak in peaks))


def other_table(rows):
    cases = {
        "100 rows": two_classes(100),
        f"text labels, {rows // 100:,} rows": text_labels(rows // 100, str),
        f"text labels as objects, {rows // 100:,} rows": text_labels(rows // 100, object),
        f"weights, {rows // 10:,} rows": weighted(rows // 10),
        f"100 classes, {rows // 1000:,} rows": many_classes(rows // 1000),
    }
    print_header("against scikit-learn", "confusion matrix", "macro F1", "AUC", "`evaluate`")
    for name, inputs in cases.items():
        clock = partial(seconds, budget=0.5)
        if len(inputs[0]) == 100:
            clock = partial(seconds_per_call, calls=10)
        times = (
            [clock(partial(work, library, *inputs)) for library in LIBRARIES.values()]
            for work in (confusion, macro_f1, auc, everything)
        )
        print_row(name, *(f"{theirs / ours:.1f}×" for ours, theirs in times))


def classes_table(_rows):
    """3,000 labels, of which 60% are predicted rightly."""
    random, times = np.random.default_rng(0), {}
    for classes in (100, 1000):
        truth = np.arange(3000) % classes
        predicted = np.where(random.random(3000) < 0.6, truth, random.permutation(truth))
        with TemporaryDirectory() as folder:
            path = Path(folder) / "labels.csv"
            np.savetxt(path, np.c_[truth, predicted], "%d", ",", header="y,said", comments="")
            command = partial(python, "-m", "ramita", "evaluate", path, "--truth=y", "--pred=said")
            runs = {
                "`evaluate`": partial(ramita.evaluate, truth, predicted),
                "`ramita evaluate`": command,
                "`ramita evaluate --json`": partial(command, "--json"),
            }
            times[classes] = {name: seconds(run) for name, run in runs.items()}
    print_header("3,000 labels", "100 classes", "1,000 classes", "ratio")
    for name, few in times[100].items():
        many = times[1000][name]
        print_row(name, f"{1000 * few:.0f} ms", f"{1000 * many:.0f} ms", f"{many / few:.1f}×")


def main():
    tables = {
        "main": main_table,
        "memory": memory_table,
        "other": other_table,
        "classes": classes_table,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--only", choices=tables)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    for name in [options.only] if options.only else tables:
        tables[name](options.rows)


if __name__ == "__main__":
    main()
