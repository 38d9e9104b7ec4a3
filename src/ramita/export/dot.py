"""A tree in Graphviz's DOT language, worded in the current language."""

import textwrap
from collections.abc import Iterator

from ramita.explain.wording import counts_text, rate_text
from ramita.messages import _, multilingual
from ramita.messages.escaping import legible
from ramita.plot.tree.shading import Shading
from ramita.tree import Question, Tree
from ramita.tree.wording import answer_text, question_text, yes_branch

_LINE_WIDTH = 44
_LINES_IN_A_STRING = 40  # Graphviz refuses a quoted string of more than 16,384 bytes.
_OPENING = """\
digraph tree {
  ordering=out;
  node [shape=box, style="rounded,filled", fillcolor=white, fontname="Helvetica"];
  edge [fontname="Helvetica"];"""


@multilingual
def to_dot(tree: Tree, *, lang: str | None = None) -> str:
    """The whole tree, however large. Nodes have the numbers that they have everywhere."""
    shading = Shading.of(tree)
    statements = (line for node in range(tree.n_nodes) for line in _statements(tree, node, shading))
    return "\n".join([_OPENING, *statements, "}\n"])


def _statements(tree: Tree, node: int, shading: Shading) -> Iterator[str]:
    counts = counts_text(tree.classes, tree.counts[node].tolist())
    if tree.is_leaf(node):
        decision = int(tree.decisions[node])
        rate = [] if shading.rates is None else [rate_text(tree, shading.rates[node])]
        label = _quoted(f"{tree.target} = {tree.classes[decision]}", *rate, counts)
        yield f'  {node} [label={label}, fillcolor="{shading.fill(node)}"];'
        return
    question = tree.question(node)
    words = _("{question}?", question=question_text(question))
    yield f"  {node} [label={_quoted(words, counts)}];"
    for branch, child in enumerate(tree.children(node)):
        yield f"  {node} -> {child} [label={_quoted(_answer(question, branch))}];"


def _answer(question: Question, branch: int) -> str:
    """The question itself says so where missing values answer yes, but not where they answer no."""
    answer = answer_text(question, branch)
    says_no = question.branches == 2 and branch != yes_branch(question)
    if says_no and question.saw_missing and question.branch(None) == branch:
        return _("{condition} or missing", condition=answer)
    return answer


def _quoted(*paragraphs: str) -> str:
    lines = [
        # A label is also searched for entities, such as `&lt;`.
        line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        for paragraph in paragraphs
        for line in textwrap.wrap(legible(paragraph), _LINE_WIDTH, break_on_hyphens=False)
    ]
    starts = range(0, len(lines), _LINES_IN_A_STRING)
    strings = ("\\n".join(lines[start : start + _LINES_IN_A_STRING]) for start in starts)
    return '"' + '\\n" + "'.join(strings) + '"'
