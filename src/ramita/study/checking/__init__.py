"""`check`: does a saved tree still hold on new rows?"""

from ramita.study.checking.job import check
from ramita.study.checking.result import Check

__all__ = ["Check", "check"]
