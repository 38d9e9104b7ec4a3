"""Chooses how hard to prune, by cross-validation.

Each fold's tree is pruned at a ladder of prices per leaf, and scored on the rows it has not seen.
The price whose score is best, after a charge for the size of the tree, is the one for the tree
that was grown on all the rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ramita.grow.growth import Growth
from ramita.grow.objectives import Flags, Objective
from ramita.grow.pruning import leaves_at
from ramita.problem.weights import Floats
from ramita.tree import Method

# Shares of the root's risk, from one that leaves a lone leaf down to nothing.
PRICES = np.append(np.geomspace(1, 1e-5, 52), 0)
NO_PRUNING = np.array([-1.0])
_USUAL_PARSIMONY = 0.019
# A lone leaf that errs less often than this leaves little to gain, so size is charged less.
_FULL_PARSIMONY_FROM = 0.2
# Standard errors. Folds share their training rows, so luck reaches further than usual.
_EVIDENCE_NEEDED = 3.4


@dataclass(frozen=True, eq=False)
class Trial:
    """How one fold's tree did at each price."""

    weight: float
    """Of the held-out rows."""
    leaves: Floats
    measured: Floats
    """By setting, then price."""
    agreement: Floats
    """How the leaves' shares went with the held-out labels, and that figure's variance by luck."""


@dataclass(frozen=True, eq=False)
class Choice:
    leaves: Flags
    price: float
    setting: float
    merit: float
    has_signal: bool
    """Whether the folds' trees did better than luck."""


def needs_trials(method: Method, objective: Objective) -> bool:
    """Whether there is a size, or a setting, to choose on held-out rows."""
    return method.prune == "cv" or len(objective.settings) > 1


def prices_for(method: Method) -> Floats:
    return PRICES if method.prune == "cv" else NO_PRUNING


def try_prices(
    growth: Growth, held_out: Floats, objective: Objective, prices: Floats = PRICES
) -> Trial:
    """`held_out` is the weight of each class at each node, among rows that the tree never saw."""
    leaves = leaves_at(growth.shape, growth.risk(objective), prices)
    measured = _measured(growth, held_out, leaves, objective)
    agreement = np.einsum("fn,pn->fp", _agreement(growth.totals, held_out), leaves)
    return Trial(float(held_out[0].sum()), leaves.sum(axis=1), measured, agreement)


def choose_size(
    growth: Growth,
    trials: Sequence[Trial],
    objective: Objective,
    parsimony: float | None,
    prices: Floats = PRICES,
    row_weight: float = 1.0,
) -> Choice:
    """`row_weight` is how much of the held-out weight, over all the trials, is one row's."""
    measured = np.sum([trial.measured for trial in trials], axis=0)
    scores = objective.score(measured)
    if parsimony is None:
        to_gain = min(1, (1 - scores[0, 0]) / _FULL_PARSIMONY_FROM)
        parsimony = _USUAL_PARSIMONY * objective.thrift * to_gain
    # The tree of all the rows has its own steps: it is never credited with more than it scores on
    # the very rows that it learnt from.
    leaves = leaves_at(growth.shape, growth.risk(objective), prices)
    own = _measured(growth, growth.totals, leaves, objective)
    smoothing = _smoothing(len(prices), rows=sum(trial.weight for trial in trials) / row_weight)
    expected = np.minimum(scores @ smoothing, objective.score(own))
    merit = expected - parsimony * (np.log([t.leaves for t in trials]).mean(axis=0) @ smoothing)
    shortfall = objective.shortfall(measured)
    merit[shortfall > shortfall.min()] = -np.inf

    agreement, variance = np.sum([trial.agreement for trial in trials], axis=0)
    evidence = agreement / np.sqrt(np.maximum(variance * row_weight, 1e-300))
    has_signal = bool(evidence.max() >= _EVIDENCE_NEEDED)
    lone = leaves.sum(axis=1) == 1
    if lone.any():
        # Size is no reason to give up on a tree that beats a lone leaf, but luck is.
        useful = ~lone & (expected > scores[0, 0]) & (merit > -np.inf) & has_signal
        merit = np.where(useful, merit, -np.inf)
        merit[0, 0] = -np.finfo(float).max
    price, setting = divmod(int(merit.T.argmax()), len(merit))
    return Choice(
        leaves[price], prices[price], objective.settings[setting], float(merit.max()), has_signal
    )


def _measured(growth: Growth, rows: Floats, leaves: Flags, objective: Objective) -> Floats:
    """How each pruning does on `rows`, under each of the objective's settings."""
    return np.array([objective.measure(growth.totals, rows, leaves, s) for s in objective.settings])


def _agreement(totals: Floats, held_out: Floats) -> Floats:
    """For each node, the covariance of its shares with its held-out labels, and the variance that
    this would have if the labels were shuffled."""
    rows = held_out.sum(axis=1)
    usual, expected = totals[0] / totals[0].sum(), held_out[0] / (rows[0] or 1)
    lean = totals / np.maximum(totals.sum(axis=1, keepdims=True), 1e-300) - usual
    mean = (lean * expected).sum(axis=1)
    variance = (lean**2 * expected).sum(axis=1) - mean**2
    return np.array([(lean * held_out).sum(axis=1) - rows * mean, rows * variance])


def _smoothing(prices: int, rows: float) -> Floats:
    """Weights that average each price's figure with its neighbours'. One alone is too noisy to
    choose by, the more so the fewer `rows` it rests on."""
    width = np.clip(3 * (300 / max(rows, 1)) ** 0.3, 0.7, 5)
    steps = np.arange(prices)
    closeness = np.exp(-0.5 * ((steps[:, None] - steps) / width) ** 2)
    return np.asarray(closeness / closeness.sum(axis=0))
