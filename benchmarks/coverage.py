"""How often the 95% intervals hold the truth, and how wide they are.

One test set: each row is positive with the cell's probability. Negatives score N(0, 1) and
positives N(d, 1), with d set by the cell's AUC. The model calls a row positive from d / 2 upwards.
With `--model`, the positives are instead twice as spread, or the threshold is that of least error,
which for rare positives makes very few calls. The truth is integrated numerically.
Its probabilities are the even model's true ones, but at chance they vary although they should not.

Cross-validation: the same classes, with two columns of noise beside the informative one, in the
folds that `validate` would use. The learners are a textbook tree of depth 2; the single question of
best Youden's J, which is as unstable as a learner gets; a nearest-centroid rule; and, far slower,
the default tree. The truth is what the model learnt from all the rows scores on the population,
integrated exactly. Its precision and MCC count as 0 if it calls no row positive.

A figure is only judged where it and its truth are defined, and a table is drawn again until it has
a row of each class (two, for cross-validation). A cell runs 100 trials at a time, until the 95%
interval of every figure's coverage is above the floor, or it reaches `--trials`. So the lowest
cells have the most trials; even so, the lowest of many tends to lie two standard errors below its
true value.
"""

import argparse
import itertools
import math
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri

import ramita
from benchmarks.harness import print_header, print_row
from ramita.messages import language
from ramita.metrics import Answers, Curve, Estimate, evaluate_folds
from ramita.metrics.figures.calibration import Calibration
from ramita.metrics.figures.intervals import wilson
from ramita.table import encode_labels
from ramita.validation.plan import plan_folds

BATCH = 100
ROWS = 30, 100, 300, 3000
SHARES = 0.02, 0.1, 0.5
AUCS = 0.5, 0.75, 0.9, 0.98
MODELS = "even", "spread", "cautious"
GRID = np.linspace(14, -14, 2801)
PERCENTS = 2, 10, 50
"""The thresholds at which net benefit is judged."""


def true_figures(share, curve, recall, false_alarms):
    """From the share of each class at each probability, and the point where the model works."""
    fpr, tpr = curve.roc()
    chances, ones, zeros = curve.thresholds, share * np.diff(tpr), (1 - share) * np.diff(fpr)
    calibration = Calibration(Curve(chances, ones.cumsum(), zeros.cumsum()))
    tp, fn = share * recall, share * (1 - recall)
    fp, tn = (1 - share) * false_alarms, (1 - share) * (1 - false_alarms)
    called, excess = max(tp + fp, 1e-300), tp * tn - fp * fn
    precisions = share * tpr / np.maximum(share * tpr + (1 - share) * fpr, 1e-300)
    return {
        "accuracy": tp + tn,
        "precision": tp / called,
        "recall": recall,
        "specificity": 1 - false_alarms,
        "f1": 2 * tp / (2 * tp + fp + fn),
        "balanced_accuracy": (recall + 1 - false_alarms) / 2,
        "mcc": excess / math.sqrt(called * max(tn + fn, 1e-300) * share * (1 - share)),
        "kappa": 2 * excess / (called * (1 - share) + share * (tn + fn)),
        "auc": np.trapezoid(tpr, fpr),
        "average_precision": np.diff(tpr) @ precisions[1:],
        "npv": tn / max(tn + fn, 1e-300),
        "lr_positive": recall / false_alarms if false_alarms > 1e-12 else math.nan,
        "lr_negative": (1 - recall) / (1 - false_alarms) if false_alarms < 1 - 1e-12 else math.nan,
        "brier": ones @ (1 - chances) ** 2 + zeros @ chances**2,
        "calibration_slope": calibration.slope.value,
        "calibration_intercept": calibration.intercept.value,
        "captured by 20%": np.interp(0.2, share * tpr + (1 - share) * fpr, tpr),
    } | {
        f"net benefit at {at}%": (ones - zeros * at / (100 - at)) @ (chances >= at / 100)
        for at in PERCENTS
    }


def figures_of(result):
    points = {f"net benefit at {at}%": result.net_benefit[at - 1] for at in PERCENTS}
    figures = {key: Estimate(each.model, each.low, each.high) for key, each in points.items()}
    fifth = result.gains[1]
    figures["captured by 20%"] = Estimate(fifth.captured, fifth.low, fifth.high)
    return result.metrics | figures


def normal_truth(share, shift, spread, threshold, chance_at):
    masses = np.diff([ndtr((shift - GRID) / spread), ndtr(-GRID)])
    curve = Curve.of_counts(chance_at((GRID[1:] + GRID[:-1]) / 2), *masses)
    return true_figures(share, curve, ndtr((shift - threshold) / spread), ndtr(-threshold))


def draw_classes(random, rows, share, fewest):
    while True:
        y = (random.random(rows) < share).astype(np.int64)
        if fewest <= y.sum() <= rows - fewest:
            return y


def test_set_trials(model, rows, share, auc, random):
    spread = 2 if model == "spread" else 1
    shift = ndtri(auc) * math.hypot(1, spread)
    threshold = shift / (1 + spread)
    if model == "cautious" and shift > 0:
        threshold += math.log((1 - share) / share) / shift

    def chance_at(scores):
        return expit(logit(share) + max(shift / spread, 0.5) * (scores - shift / 2) / spread)

    truth = normal_truth(share, shift, spread, threshold, chance_at)
    while True:
        y = draw_classes(random, rows, share, 1)
        scores = random.normal(y * shift, np.where(y, spread, 1))
        answers = Answers(y, (scores >= threshold).astype(int), chance_at(scores))
        yield figures_of(evaluate_folds([[answers]], [0, 1])), truth


class Centroids:
    def __init__(self, x, y):
        negative, positive = x[y == 0].mean(axis=0), x[y == 1].mean(axis=0)
        self.direction = (positive - negative) / np.linalg.norm(positive - negative)
        self.middle = self.direction @ (positive + negative) / 2
        self.gap, self.odds = np.linalg.norm(positive - negative), logit(y.mean())

    def chance_at(self, scores):
        return expit(self.odds + self.gap * (scores - self.middle))

    def answers(self, x, y):
        scores = x @ self.direction
        return Answers(y, (scores >= self.middle).astype(int), self.chance_at(scores))

    def truth(self, share, shift):
        return normal_truth(share, shift * self.direction[0], 1, self.middle, self.chance_at)


class Stump:
    """The question of best Youden's J. Its choice jumps about, as a tree's does."""

    def __init__(self, x, y):
        order = np.argsort(x, axis=0)
        gaps = np.cumsum(np.where(y, -1 / y.sum(), 1 / (1 - y).sum())[order], axis=0)[:-1]
        at, self.column = np.unravel_index(np.argmax(np.abs(gaps)), gaps.shape)
        self.sign = np.sign(gaps[at, self.column])
        self.cut = x[order[at : at + 2, self.column], self.column].mean()
        called = self.calls(x)
        self.chances = (np.bincount(called, y) + y.mean()) / (np.bincount(called) + 1)

    def calls(self, x):
        return (self.sign * (x[:, self.column] - self.cut) > 0).astype(int)

    def answers(self, x, y):
        return Answers(y, self.calls(x), self.chances[self.calls(x)])

    def truth(self, share, shift):
        recall = ndtr(self.sign * (shift * (self.column == 0) - self.cut))
        alarms = ndtr(-self.sign * self.cut)
        curve = Curve.of_counts(self.chances, [1 - recall, recall], [1 - alarms, alarms])
        return true_figures(share, curve, recall, alarms)


class Tree:
    def __init__(self, x, y, **options):
        self.tree = ramita.TreeClassifier(n_jobs=1, **options).fit(x, y).tree_

    def answers(self, x, y):
        leaves = self.tree.apply(x)
        return Answers(y, self.tree.decisions[leaves], self.tree.probabilities[leaves, 1])

    def truth(self, share, shift):
        leaves = np.flatnonzero(self.tree.shape.is_leaf)
        boxes = np.array([self.box(leaf) for leaf in leaves])
        means = np.array([[shift], [0], [0]])
        masses = [np.diff(ndtr(boxes - at)).prod(axis=(1, 2)) for at in (means, 0)]
        curve = Curve.of_counts(self.tree.probabilities[leaves, 1], *masses)
        return true_figures(share, curve, *(np.array(masses) @ self.tree.decisions[leaves]))

    def box(self, leaf):
        """The lowest and highest value of each column that reach a leaf."""
        box, shape = np.tile([-np.inf, np.inf], (3, 1)), self.tree.shape
        for node, branch in self.tree.path(leaf):
            box[shape.column[node], 1 - branch] = shape.threshold[node]
        return box


LEARNERS = {
    "tree": partial(Tree, search="greedy", prune="none", max_depth=2, min_samples_leaf=3),
    "stump": Stump,
    "centroids": Centroids,
    "default": Tree,
}


def fold_trials(learner_name, rows, share, auc, random):
    learner = LEARNERS[learner_name]
    shift = ndtri(auc) * math.sqrt(2)
    while True:
        y = draw_classes(random, rows, share, 2)
        x = random.normal(size=(rows, 3))
        x[:, 0] += y * shift
        plan = plan_folds(encode_labels(y), seed=int(random.integers(2**32)))
        repeats = [[try_fold(learner, x, y, *fold) for fold in each] for each in plan.repeats]
        final = learner(x, y)
        result = evaluate_folds(repeats, [0, 1], final=final.answers(x, y))
        yield figures_of(result), final.truth(share, shift)


def try_fold(learner, x, y, train, test):
    model = learner(x[train], y[train])
    return replace(model.answers(x[test], y[test]), training=model.answers(x[train], y[train]))


@language("en")
def measure(trials_of, floor, most_trials, cell):
    """The trials run and, for each figure, its coverage and its mean width."""
    trials = trials_of(*cell, np.random.default_rng([round(100 * each) for each in cell]))
    seen, done = defaultdict(list), 0
    while True:
        for figures, truth in itertools.islice(trials, BATCH):
            for key, figure in figures.items():
                if figure.value is not None and not math.isnan(truth[key]):
                    covers = figure.low - 1e-9 <= truth[key] <= figure.high + 1e-9
                    seen[key].append((covers, figure.width))
        done += BATCH
        # A figure that is seldom defined has no coverage to speak of.
        judged = {key: np.array(each) for key, each in seen.items() if len(each) >= done / 4}
        lowest = min(wilson(each[:, 0].sum(), len(each))[0] for each in judged.values())
        if lowest >= floor or done >= most_trials:
            return done, {key: each.mean(axis=0) for key, each in judged.items()}


def report(title, trials_of, floor, most_trials, options):
    cells = list(itertools.product(options.rows, SHARES, AUCS))
    with ProcessPoolExecutor(options.jobs) as pool:
        measured = pool.map(partial(measure, trials_of, floor, most_trials), cells)
        trials, results = zip(*measured, strict=True)
    print(f"\n{title}: {len(cells)} cells of {min(trials):,} to {max(trials):,} trials")
    widths = [f"width at {rows:,} rows" for rows in options.rows]
    print_header("figure", "lowest", "at", "mean", f"cells under {floor:.0%}", *widths)
    for key in dict.fromkeys(itertools.chain(*reversed(results))):
        own = {cell: each[key] for cell, each in zip(cells, results, strict=True) if key in each}
        coverages = np.array([coverage for coverage, _width in own.values()])
        print_row(
            key,
            f"{coverages.min():.1%}",
            "{:,} rows, {:.0%}, AUC {}".format(*list(own)[coverages.argmin()]),
            f"{coverages.mean():.1%}",
            np.sum(coverages < floor),
            *(
                f"{np.median([own[c][1] for c in own if c[0] == rows]):.3f}"
                for rows in options.rows
            ),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", nargs="*", choices=MODELS, default=["even"])
    parser.add_argument("--learner", nargs="*", choices=LEARNERS, default=["tree"])
    parser.add_argument("--rows", nargs="+", type=int, default=ROWS)
    parser.add_argument("--trials", type=int, default=2000, help="a fifth as many with folds")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    for model in options.model:
        trials_of = partial(test_set_trials, model)
        report(f"One test set, {model}", trials_of, 0.93, options.trials, options)
    for learner in options.learner:
        trials_of = partial(fold_trials, learner)
        report(f"Cross-validation, {learner}", trials_of, 0.9, options.trials // 5, options)


if __name__ == "__main__":
    main()
