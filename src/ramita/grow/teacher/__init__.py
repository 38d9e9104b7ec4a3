"""Distillation: a tree that imitates a steadier model, the teacher (Craven and Shavlik, 1996).

On a small table, the best question below the root is mostly luck. A forest and a linear model
together are far less swayed by it. So they label many synthetic rows, and the tree is grown on
those. They help to choose and to prune questions, and nothing else: each leaf's counts and class
come from the real rows.
"""

from ramita.grow.teacher.distillation import Distillation, may_be_taught

__all__ = ["Distillation", "may_be_taught"]
