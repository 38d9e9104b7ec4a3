"""The problem, settled once: the classes, the positive one, the aim, the weights and the groups."""

from ramita.problem.aim import Aim
from ramita.problem.problem import Problem, problem_of
from ramita.problem.sample import Sample
from ramita.problem.target import LabelCounts, Target

__all__ = ["Aim", "LabelCounts", "Problem", "Sample", "Target", "problem_of"]
