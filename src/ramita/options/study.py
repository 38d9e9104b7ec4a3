"""The options of `learn`, `compare` and `splits` that are about the table, and not the tree."""

from dataclasses import dataclass

from ramita.messages import _
from ramita.options import values
from ramita.options.declaration import declare
from ramita.options.values import Names

MOST_ALTERNATIVES = 10
ONLY_FOR_LEARN = ("by", "alternatives")


@dataclass(frozen=True, kw_only=True)
class StudyOptions:
    ignore: Names = declare(None, values.columns(), _("Leave this column out."), section="everyday")
    keep: Names = declare(
        None,
        values.columns(),
        _("Use this column even if it looks like an identifier."),
        section="everyday",
    )
    weight: str | None = declare(
        None,
        values.column(),
        _("The column of sampling weights."),
        section="everyday",
    )
    count: str | None = declare(
        None,
        values.column(),
        _("The column that says how many equal rows each row stands for."),
        section="everyday",
    )
    group: str | None = declare(
        None,
        values.column(),
        _("Keep rows with the same value, such as a patient's, in one fold."),
        section="everyday",
    )
    time: str | None = declare(
        None,
        values.column(),
        _("Judge on later rows, learning only from earlier ones, in the order of this column."),
        section="everyday",
        on_cluster=False,
    )
    by: str | None = declare(
        None,
        values.column(),
        _("Give the figures for each group of this column."),
        section="everyday",
        on_cluster=False,
        in_provenance=False,
    )
    alternatives: int | None = declare(
        None,
        values.whole(1, MOST_ALTERNATIVES),
        _("Look for N other trees that do about as well. They are saved beside the model."),
        section="steering",
        on_cluster=False,
        in_provenance=False,
    )
    ungrouped: bool = declare(
        False,
        values.switch(),
        _(
            "Treat every row as a separate case, even those that seem to be copies or of one "
            "person."
        ),
    )
    folds: int | None = declare(
        None,
        values.whole(2, 1000),
        _("How many folds to judge by. Default: 3 to 10, by the table's size."),
        on_cluster=False,
    )
    repeats: int | None = declare(
        None, values.whole(1, 100), _("How many times to repeat the folds."), on_cluster=False
    )
