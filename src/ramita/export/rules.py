"""A tree as rules to read, in the current language.

Rule 2 (node 4): 117 rows, precision 59.0%; 59.0% “yes”
  if   sex = female
  and  30 < age <= 45
  then survived = yes
"""

from ramita.explain import Rule, rules_of
from ramita.explain.conditions import each_text
from ramita.explain.rates import node_rates
from ramita.explain.wording import rate_text
from ramita.messages import _, multilingual, ngettext
from ramita.messages.escaping import legible
from ramita.tree import Tree


@multilingual
def to_rules(tree: Tree, *, lang: str | None = None) -> str:
    """A rule for each leaf, with its training rows and its precision on them."""
    rules = rules_of(tree)
    lines = [
        ngettext(
            "{n:,} rule for {target}. Rows and precision are those of the training rows.",
            "{n:,} rules for {target}. Rows and precision are those of the training rows.",
            len(rules),
            target=tree.target,
        )
    ]
    rates, body = node_rates(tree), []
    for place, rule in enumerate(rules, 1):
        rate = "" if rates is None or not rule.rows else f"; {rate_text(tree, rates[rule.leaf])}"
        body += ["", *_lines(place, rule, rate)]
    return "".join(f"{legible(line)}\n" for line in (*lines, *body, *_closing(tree)))


def _lines(place: int, rule: Rule, rate: str) -> list[str]:
    title = _(
        "Rule {place} (node {node}): {support}",
        place=place,
        node=rule.leaf,
        support=rule.support_text + rate,
    )
    if not rule.conditions:
        return [title, "  " + _("always {outcome}", outcome=rule.outcome_text)]
    words = [_("if"), *[_("and")] * (len(rule.conditions) - 1), _("then")]
    width = max(map(len, words))
    texts = [*each_text(rule.conditions), rule.outcome_text]
    return [title, *(f"  {word:{width}} {text}" for word, text in zip(words, texts, strict=True))]


def _closing(tree: Tree) -> list[str]:
    lines = []
    if tree.n_leaves > 1:
        lines += [
            "",
            _("A missing value or a category that no rule names goes the way that most rows went."),
        ]
    if (tree.decisions != tree.counts.argmax(axis=1))[tree.shape.is_leaf].any():
        lines += [_("Weights, costs or the tree's aim make some rules give a less common class.")]
    return lines
