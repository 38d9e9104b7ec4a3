"""Every tuned constant of the default tree, with its reason.

`python -m benchmarks.quality` measures what a change to one of them does.
"""

# Penalties on a question's gain, in nats.

PER_LOG_THRESHOLD = 0.5
"""The best of many thresholds gains about half the logarithm of their number, even on noise."""
PER_CATEGORY = 0.5
"""On noise, each category past the second adds about this much to the best subset's gain."""
PER_LONE_CATEGORY = 0.3
"""A category of one row can gain ln 2 = 0.69 by itself: with the last, this must exceed that."""
ROWS_GROWN_IN_FULL = 20_000
"""Up to here a tree grows on past questions that don't pay their penalty, in case better follow."""
MANY_CATEGORIES, FEWEST_IN_A_CATEGORY = 15, 5
"""Among more categories than the first, those with fewer rows than the second are pooled. They
can't show a rate of their own, and their labels may point to a person."""

# Effort.

FOLDS = 5
HELD_OUT_ROWS = 100_000
"""So many tell sizes apart as well as more would, so a larger table grows fewer folds."""
LOOKAHEAD_CELLS, LOOKAHEAD_DEPTH = 500_000, 3
"""Past these, a lookahead search would take longer than the rest of the fit."""
MANY_CLASSES = 100
"""Past this, so would a search or a teacher, which keep a figure for each class everywhere."""

# Distillation.

TAUGHT_ROWS = 5_000
"""With more rows than this, greedy growth is about as steady as the teacher."""
TAUGHT_COLUMNS, TAUGHT_CELLS = 300, 1_000_000
"""The linear model costs the cube of the columns, and the forest their cells."""
SYNTHETIC_PER_ROW, SYNTHETIC_ROWS = 20, 3_000
"""Five times as many made no better trees."""
SWAPPED_SHARE, NUDGE = 0.2, 0.5
"""The share of a synthetic row's cells that come from other rows, and how many standard
deviations its numbers move. With more, it strays to where the teacher has seen nothing."""
FOREST_TREES, FOREST_TREES_IN_A_FOLD = 30, 10
"""A hundred made no better trees. A fold's teacher only helps to choose a size."""
FOREST_PER_CATEGORY, FOREST_EXACT_CATEGORIES = 0.4, 4
"""`PER_CATEGORY` on the scale of Gini. A forest loses nothing by not trying every subset."""
FOREST_SHARE = 0.6
"""Of the teacher's vote. The linear model, which has the rest, errs with too much confidence."""
LINEAR_FEATURES, RIDGE = 600, 0.7
"""The columns share so many features. The ridge is in rows' worth of their total variance."""
REAL_WEIGHT, REAL_WEIGHT_PER_ROW = 0.25, 0.0004
"""Of the real rows beside the synthetic ones. The more there are, the less they need a teacher."""
SOFTNESS, SOFT_LABEL_WEIGHT = 0.75, 16
"""Of two classes, this share of a row's weight is divided as the teacher's probabilities are,
which teaches the ranking. The rest goes to its answer, which keeps the boundary sharp."""
SURE_LABEL_WEIGHT = 5
"""A doubtful label weighs 1. Whole weights let the kernel look its logarithms up."""
REAL_SUPPORT = 1.0
"""In rows' worth of risk, what each leaf must save on real rows: a teacher's probabilities have
slopes even where the real rows are all alike."""
TAUGHT_PENALTY_SHARE = 0.25
"""The penalties on gains are lighter, since the teacher has averaged most of the luck away."""

# Pruning and size.

ERRORS_IN_RISK = 0.2
"""The rest of a node's risk is entropy, which alone would drop questions that mend a few errors."""
ERRORS_IN_SCORE = 0.5
"""The rest of the held-out score is log loss. With less, accuracy falls where trees are large."""
SIZE_PENALTY, SIZE_OFFSET = 0.048, 10
"""A tree pays the first times ln(leaves + the second), as a share of a lone leaf's loss. The offset
makes the first leaves cheap: they are easy to read, and do most of the ranking."""
WEAK_SKILL, SMALL_REMAINDER = 0.19, 0.37
"""Size is cheaper where the best tree removes less than the first share of the loss, or a weak
signal would be priced away; and where it leaves less than the second, so the last errors go."""
ANSWERS_SIZE_PENALTY, RARE_ERRORS = 0.022, 0.2
"""For answers alone, the score asked per ln(leaves). It shrinks in proportion where a lone leaf
errs less often than the second, so that a rare class is not priced away."""
COSTS_PENALTY_FACTOR = 0.5
"""Whoever has priced each error will read a few more leaves to pay less."""
RECALL_PENALTY_FACTOR = 2.5
"""A large tree has many points to stop at, so one of them clears a recall target by luck."""
RECALL_MARGIN = 0.75
"""In standard errors, above the target: the winner among many would just reach it by luck."""
RECALL_SLACKS = (1, 0.8, 0.6, 0.45, 0.3, 0.15, 0)
"""Shares of the allowed misses to spend on the training rows, whose recall flatters."""
SMOOTHING_STEPS, SMOOTHING_ROWS = 3.5, 300
"""Scores are averaged over so many neighbouring prices at so many rows: one alone is too noisy."""
BORROWED_ROWS = 4.0
"""A node is given so many more rows, shared as its parent's are, so three rows aren't certainty."""
BORROWED_AT_FULL_SKILL, MOST_BORROWED_ROWS = 1.25, 40.0
"""The weaker the signal, the more of a leaf's lead is luck: the finished tree borrows the first
over the share of held-out log loss that it removes, as a beta-binomial would, up to the second."""
TIDIED_SKILL = 0.5
"""Tidying counts errors. With less skill than this, it would trade ranking away for luck."""

# Evidence.

HELD_OUT_EVIDENCE = 3.4
"""Standard errors by which the folds must beat luck. They share rows, so luck reaches far."""
SIGNIFICANCE, SHUFFLES, TESTED_CLASSES = 0.015, 399, 4
"""Or else a permutation test must give this p-value. Together they pass 1 table of noise in 40."""
TINY_LEAF_ROWS, TINY_LEAF_CLASS_SHARE = 2, 0.05
"""A leaf of so few rows is most often an outlier, unless it has this share of a class."""
RATELESS_ROWS = 4
"""A leaf that gives its parent's answer is there only for its rate, which so few can't show."""
TINY_LEAF_EVIDENCE = 2.0
"""Standard errors by which the folds' tiny leaves must answer better than their parents."""
DESCRIBED_ROWS = 30
"""Folds of fewer rows can't choose a size, just as they can't give a verdict."""
DESCRIBED_RARE_ROWS, DESCRIBED_RARE_TABLE = 8, 100
"""Nor can they with so few rows outside the commonest class, if the table is short."""

# Steering.

REPRUNED_LEAVES = 40
"""Up to here a monotonic tree is pruned again, which takes the cube of its leaves."""
COST_SHARE = 0.15
"""The share of its gain that a tree would give up to cost nothing."""
COST_EXPONENT, STRICT_COST_EXPONENT = 0.5, 1.0
"""Gains are divided by cost to the first power. A small table also tries the second, which
exhausts the cheap columns before any dear one, and often takes many more leaves for it."""
MAIN_QUESTION_PRICE = 0.01
"""A question that removes this share of the root's risk is one of a tree's main ones."""
