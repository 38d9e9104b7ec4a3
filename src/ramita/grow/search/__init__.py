"""Searches that judge a question by the whole tree: lookahead, and the proven optimum."""

from ramita.grow.search.searches import lookahead, optimal, optimal_depth
from ramita.grow.search.task import Found, SearchTask

__all__ = ["Found", "SearchTask", "lookahead", "optimal", "optimal_depth"]
