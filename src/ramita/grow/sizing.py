"""Chooses among growths, and how hard to prune, from their trials. It needs counts, not rows.

This is CART's cross-validated cost-complexity pruning (Breiman et al., 1984), with a penalty on
size in place of the one-standard-error rule. The price whose held-out score is best, after that
penalty, is the one for the tree that was grown on all the rows.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ramita.grow import tuning
from ramita.grow.growth import Growth
from ramita.grow.objectives import Objective
from ramita.grow.pruning import leaves_at
from ramita.grow.recipe import Recipe
from ramita.grow.trials import Trial
from ramita.problem.weights import Floats

# Shares of the root's risk, from one that leaves a lone leaf down to nothing.
_PRICES = np.append(np.geomspace(1, 1e-5, 52), 0)
_NO_PRUNING = np.array([-1.0])


@dataclass(frozen=True, eq=False)
class Choice:
    growth: Growth
    pruned: Growth
    price: float
    setting: float
    """One of the objective's settings."""
    has_signal: bool | None
    """Whether the trees did better than luck; `None` if none was tried on held-out rows."""
    skill: float = 1.0
    """The share of a lone leaf's held-out loss that the best tree removed, if it was sized for its
    probabilities."""
    borrowed_rows: float = tuning.BORROWED_ROWS
    """How far to pull each node's probabilities toward its parent's."""


def needs_trials(recipe: Recipe, objective: Objective) -> bool:
    """Whether there is a size, or a setting, to choose on held-out rows."""
    return recipe.prune == "cv" or len(objective.settings) > 1


def prices_for(recipe: Recipe) -> Floats:
    return _PRICES if recipe.prune == "cv" else _NO_PRUNING


@dataclass(frozen=True, eq=False)
class Sizer:
    objective: Objective
    recipe: Recipe
    row_weight: float
    """How much of the held-out weight is worth one independent row."""
    is_associated: Callable[[], bool] | None = None
    """A second test for a signal, in case the folds find none."""

    def choose(self, tried: Sequence[tuple[Growth, Sequence[Trial]]]) -> tuple[int, Choice]:
        """Which of the growths wins, and at what size."""
        scores = [self._scores(trials) for _growth, trials in tried]
        smoothing = self._smoothing(tried[0][1])
        lone, best = scores[0][0, 0], max(float((each @ smoothing).max()) for each in scores)
        has_signal = any(self._beat_luck(trials) for _growth, trials in tried) or (
            self.is_associated is not None and self.is_associated()
        )
        costs = [self._mean_costs(growth) for growth, _trials in tried]
        found, per_cost = [], self._penalty_per_cost(costs, best - lone)
        for (growth, trials), held_out, cost in zip(tried, scores, costs, strict=True):
            sizes = np.exp(np.log([trial.leaves for trial in trials]).mean(axis=0) @ smoothing)
            gains = held_out @ smoothing - lone
            penalty = self._penalty(sizes, lone, best) + per_cost * cost
            found.append(self._sized(growth, trials, gains, penalty, has_signal))
        # Of two that are as good, the one that asks a row fewer questions.
        ranks = [(round(merit, 9), -_questions_asked(choice.pruned)) for merit, choice in found]
        winner = ranks.index(max(ranks))
        choice = found[winner][1]
        if self.objective.probabilities and self.recipe.prune == "cv":
            borrowed = _borrowed_rows(tried[winner][1])
            choice = replace(choice, skill=_skill(lone, best), borrowed_rows=borrowed)
        return winner, choice

    def _scores(self, trials: Sequence[Trial]) -> Floats:
        """By setting and price, on the scale of an accuracy. The first price is a lone leaf's."""
        scores = self.objective.score(np.sum([trial.measured for trial in trials], axis=0))
        if not self.objective.probabilities:
            return scores
        log_loss = np.sum([trial.log_loss for trial in trials], axis=0)
        by_log_loss = 1 - (1 - scores[0, 0]) * log_loss / (log_loss[0] or 1)
        share = tuning.ERRORS_IN_SCORE
        return np.asarray(share * scores + (1 - share) * by_log_loss)

    def _penalty(self, leaves: Floats, lone: float, best: float) -> Floats:
        """`lone` and `best` are the scores of a lone leaf and of the best of all the trees."""
        if self.recipe.parsimony is not None:
            return np.asarray(self.recipe.parsimony * np.log(leaves))
        factor, loss = self.objective.penalty_factor, max(1 - lone, 1e-300)
        if not self.objective.probabilities:
            factor *= tuning.ANSWERS_SIZE_PENALTY * min(1, loss / tuning.RARE_ERRORS)
            return np.asarray(factor * np.log(leaves))
        skill = _skill(lone, best)
        factor *= min(1, skill / tuning.WEAK_SKILL)
        factor *= min(1, (1 - skill) / tuning.SMALL_REMAINDER) ** 0.5
        return np.asarray(factor * tuning.SIZE_PENALTY * loss * np.log(leaves + tuning.SIZE_OFFSET))

    def _mean_costs(self, growth: Growth) -> Floats | float:
        """What a row pays for its columns, at each price."""
        if growth.paid is None:
            return 0
        leaves = leaves_at(growth.shape, growth.risk(self.objective), prices_for(self.recipe))
        return np.asarray(np.einsum("pn,n->p", leaves, growth.paid))

    def _penalty_per_cost(self, costs: Sequence[Floats | float], gain: float) -> float:
        """On one scale for all the growths: the dearest of them, or the dearest column."""
        dearest = max(float(np.max(each)) for each in costs)
        dearest = max([dearest, *(self.recipe.column_costs or {}).values()])
        return tuning.COST_SHARE * gain / dearest if dearest else 0

    def _sized(
        self,
        growth: Growth,
        trials: Sequence[Trial],
        gains: Floats,
        penalty: Floats,
        has_signal: bool,
    ) -> tuple[float, Choice]:
        """`gains` are what each setting and price scores above a lone leaf."""
        objective, prices = self.objective, prices_for(self.recipe)
        leaves = leaves_at(growth.shape, growth.risk(objective), prices)
        measured = np.sum([trial.measured for trial in trials], axis=0)
        if not objective.probabilities:
            # It is never credited with more than it scores on the very rows that it learnt from.
            totals, chances = growth.totals, growth.chances
            own = [
                objective.measure(totals, chances, totals, leaves, s) for s in objective.settings
            ]
            lone = objective.score(measured[0, 0])
            gains = np.minimum(gains, objective.score(np.array(own)) - lone)
        shortfall = objective.shortfall(measured)
        merit = np.where(shortfall > shortfall.min(), -np.inf, gains - penalty)

        is_lone = leaves.sum(axis=1) == 1
        if growth.fewest_leaves > 1 and not has_signal:
            merit[:, leaves.sum(axis=1) > growth.fewest_leaves] = -np.inf
        if is_lone.any():
            # Size is no reason to give up on a tree that beats a lone leaf, but luck is.
            is_useful = ~is_lone & has_signal & (objective.probabilities | (gains > 0))
            merit = np.where(is_useful, merit, -np.inf)
            merit[0, 0] = -np.finfo(np.float32).max
        at, setting = divmod(int(merit.T.argmax()), len(merit))
        pruned = growth.cut_at(leaves[at])
        if objective.probabilities and prices[at] >= 0 and not self._tiny_leaves_pay(trials, at):
            growth = replace(growth, doubts_tiny_leaves=True)
            pruned = replace(pruned, doubts_tiny_leaves=True).pruned(objective, prices[at])
        choice = Choice(growth, pruned, prices[at], objective.settings[setting], has_signal)
        return float(merit.max()), choice

    def _beat_luck(self, trials: Sequence[Trial]) -> bool:
        agreement, variance = np.sum([trial.agreement for trial in trials], axis=0)
        evidence = agreement / np.sqrt(np.maximum(variance * self.row_weight, 1e-300))
        return bool(evidence.max() >= tuning.HELD_OUT_EVIDENCE)

    def _tiny_leaves_pay(self, trials: Sequence[Trial], at: int) -> bool:
        """The sign test of their answers against their parents'."""
        won, lost = np.sum([trial.tiny_leaves[:, at] for trial in trials], axis=0) / self.row_weight
        return bool(won - lost > tuning.TINY_LEAF_EVIDENCE * np.sqrt(won + lost))

    def _smoothing(self, trials: Sequence[Trial]) -> Floats:
        """Weights that average each price's figure with its neighbours', more of them the fewer
        rows it rests on."""
        rows = sum(trial.weight for trial in trials) / self.row_weight
        width = tuning.SMOOTHING_STEPS * np.clip((tuning.SMOOTHING_ROWS / rows) ** 0.3, 0.2, 1.7)
        steps = np.arange(len(trials[0].leaves))
        closeness = np.exp(-0.5 * ((steps[:, None] - steps) / width) ** 2)
        return np.asarray(closeness / closeness.sum(axis=0))


def _skill(lone: float, best: float) -> float:
    return float(np.clip((best - lone) / max(1 - lone, 1e-300), 0, 1))


def _borrowed_rows(trials: Sequence[Trial]) -> float:
    log_loss = np.sum([trial.log_loss for trial in trials], axis=0)
    removed = max(1 - log_loss.min() / (log_loss[0] or 1), 1e-9)
    rows = tuning.BORROWED_AT_FULL_SKILL / removed
    return float(np.clip(rows, tuning.BORROWED_ROWS, tuning.MOST_BORROWED_ROWS))


def _questions_asked(growth: Growth) -> float:
    return float(growth.totals[~growth.shape.is_leaf].sum())
