"""A tree's reasons: each row's path, the rules, and the arithmetic behind each question."""

from typing import TYPE_CHECKING

from ramita.lazy import loader

if TYPE_CHECKING:
    from ramita.explain.arithmetic import Split as Split
    from ramita.explain.arithmetic import split_impurity as split_impurity
    from ramita.explain.conditions import Condition as Condition
    from ramita.explain.midpoints import Midpoints as Midpoints
    from ramita.explain.paths import Explanation as Explanation
    from ramita.explain.paths import why as why
    from ramita.explain.paths import why_texts as why_texts
    from ramita.explain.rates import Segment as Segment
    from ramita.explain.rates import Segments as Segments
    from ramita.explain.rates import segments as segments
    from ramita.explain.rules import Rule as Rule
    from ramita.explain.rules import rules_of as rules_of
    from ramita.explain.steps import Change as Change
    from ramita.explain.steps import Step as Step
    from ramita.explain.walkthrough import Walkthrough as Walkthrough
    from ramita.explain.worksheet import Worksheet as Worksheet
    from ramita.explain.worksheets import Worksheets as Worksheets

_HOMES = {
    "Change": "steps",
    "Condition": "conditions",
    "Explanation": "paths",
    "Midpoints": "midpoints",
    "Rule": "rules",
    "Segment": "rates",
    "Segments": "rates",
    "Split": "arithmetic",
    "Step": "steps",
    "Walkthrough": "walkthrough",
    "Worksheet": "worksheet",
    "Worksheets": "worksheets",
    "rules_of": "rules",
    "segments": "rates",
    "split_impurity": "arithmetic",
    "why": "paths",
    "why_texts": "paths",
}
__all__ = list(_HOMES)
__getattr__ = loader(__name__, _HOMES)
__dir__ = __all__.copy
