"""The two searches. Each starts from the greedy tree, and never returns a worse one."""

from dataclasses import replace

from ramita._kernel import search as kernel
from ramita.grow.search.claims import claims
from ramita.grow.search.request import request_for
from ramita.grow.search.task import Found, SearchTask
from ramita.tree.shape import Shape

_DEFAULT_DEPTH = 3
# The kernel recurses once per level.
_DEEPEST = 256
_CACHE_BYTES = 256 * 2**20


def optimal_depth(max_depth: int | None, max_leaves: int | None) -> int:
    """The depth that `optimal` searches. With no limit at all, it would only memorise the rows."""
    if max_depth is None:
        max_depth = _DEFAULT_DEPTH if max_leaves is None else max_leaves - 1
    return min(max_depth, _DEEPEST)


def lookahead(problem: SearchTask, start: Shape) -> Found:
    """Improve `start` by valuing a few questions per node by the subtrees that follow them."""
    depth = _DEEPEST if problem.max_depth is None else min(problem.max_depth, _DEEPEST)
    if depth != problem.max_depth and start.depths.max() > depth:
        return Found(start)
    request = request_for(problem, depth)
    arrays, loss = kernel.lookahead(request, start)
    return Found(Shape(*arrays), request.real_loss(loss))


def optimal(problem: SearchTask, start: Shape) -> Found:
    """The tree of least loss, and then of fewest leaves; or the best within `time_limit`."""
    request = request_for(problem, optimal_depth(problem.max_depth, problem.max_leaves))
    arrays, loss, floor, proved, ranked = kernel.optimal(
        request, start, problem.time_limit, _CACHE_BYTES
    )
    found = Found(Shape(*arrays), request.real_loss(loss), request.real_loss(floor), proved)
    crowded = [problem.columns[index].name for index in ranked]
    return replace(found, notes=claims(problem, request.depth, found, crowded))
