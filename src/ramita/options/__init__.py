"""Each option, declared once. Its keyword, flag, check, help and provenance come from that.

Nothing here loads numpy, so that `--help` stays quick.
"""

from ramita.options.declaration import changed, check, declarations, declare, part_of, plain
from ramita.options.steering import SteeringOptions
from ramita.options.study import StudyOptions
from ramita.options.tree import AimOptions, Limits, TreeOptions, check_tree_options

__all__ = [
    "AimOptions",
    "Limits",
    "SteeringOptions",
    "StudyOptions",
    "TreeOptions",
    "changed",
    "check",
    "check_tree_options",
    "declarations",
    "declare",
    "part_of",
    "plain",
]
