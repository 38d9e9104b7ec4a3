"""What an expert may impose on a tree: questions, directions, steps and the columns' costs."""

from ramita.grow.steering.resolving import Steering, steering_for, with_outline_text

__all__ = ["Steering", "steering_for", "with_outline_text"]
