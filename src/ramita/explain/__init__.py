"""A tree's reasons: each row's path, the rules, and the arithmetic behind each question."""

from ramita.explain.arithmetic import Split, split_impurity
from ramita.explain.conditions import Condition
from ramita.explain.midpoints import Midpoints
from ramita.explain.paths import Explanation, why, why_texts
from ramita.explain.rates import Segment, Segments, segments
from ramita.explain.rules import Rule, rules_of
from ramita.explain.steps import Change, Step
from ramita.explain.walkthrough import Walkthrough
from ramita.explain.worksheet import Worksheet
from ramita.explain.worksheets import Worksheets

__all__ = [
    "Change",
    "Condition",
    "Explanation",
    "Midpoints",
    "Rule",
    "Segment",
    "Segments",
    "Split",
    "Step",
    "Walkthrough",
    "Worksheet",
    "Worksheets",
    "rules_of",
    "segments",
    "split_impurity",
    "why",
    "why_texts",
]
