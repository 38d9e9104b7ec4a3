"""How much work a fit does: fixed rules of the table's size, never of the clock."""

from dataclasses import dataclass

from ramita.grow.recipe import Recipe

FOLDS = 5


@dataclass(frozen=True)
class Effort:
    trials: int
    """How many folds are grown: part of one round of `FOLDS`, or several rounds."""
    made_up_rows: int
    """For the teacher to label; 0 for no teacher."""
    teacher_trees: int
    fold_trees: int
    """A fold's teacher only helps to choose a size, so it has fewer."""
    may_look_ahead: bool


def effort_for(rows: int, columns: int, recipe: Recipe) -> Effort:
    """Small tables are noisy and cheap, so they get most. `parsimony=0` asks for more."""
    thorough = recipe.parsimony == 0
    rounds = 3 if thorough and rows <= 2_000 else 1
    # A hundred thousand held-out rows tell sizes apart as well as more would.
    trials = min(FOLDS * rounds, -(-FOLDS * 100_000 // rows))
    made_up = min(20 * rows, max(8_000, 3 * rows) if thorough else 4_000)
    most_rows, most_cells = (10_000, 4_000_000) if thorough else (5_000, 1_000_000)
    # The teacher's linear model costs the cube of the columns.
    if not 20 <= rows <= most_rows or columns > 300 or (rows + made_up) * columns > most_cells:
        made_up = 0
    return Effort(
        trials,
        made_up,
        teacher_trees=100 if thorough else 30,
        fold_trees=20 if thorough else 10,
        may_look_ahead=rows * columns <= 500_000,
    )
