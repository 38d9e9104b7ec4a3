"""What an expert may tell the tree. A cluster takes only the order of categories."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike

from ramita.messages import _
from ramita.options import values
from ramita.options.declaration import declare
from ramita.options.values import Label, Names


@dataclass(kw_only=True, eq=False, repr=False)
class SteeringOptions:
    start: PathLike[str] | str | None = declare(
        None,
        values.file_or_text(),
        _("Grow from this outline: its questions stay, and its open ends are learnt."),
        section="steering",
        on_cluster=False,
    )
    first: str | None = declare(
        None,
        values.column(),
        _("Ask about this column first."),
        section="steering",
        on_cluster=False,
    )
    order: Mapping[str, Iterable[Label] | str] | None = declare(
        None,
        values.by_name(_("COL=A,B,C"), values.levels()),
        _("The order of a column's categories, lowest first."),
        section="steering",
    )
    increasing: Names = declare(
        None,
        values.columns(),
        _("The positive class's probability never falls as this column rises."),
        section="steering",
        on_cluster=False,
    )
    decreasing: Names = declare(
        None,
        values.columns(),
        _("The positive class's probability never rises as this column rises."),
        section="steering",
        on_cluster=False,
    )
    step: Mapping[str, float] | None = declare(
        None,
        values.by_name(_("COL=N"), values.amount(_("a number above 0"), lambda step: step > 0)),
        _("A column's thresholds are multiples of N: days for dates, minutes for times."),
        section="steering",
        on_cluster=False,
    )
    column_costs: Mapping[str, float] | None = declare(
        None,
        values.by_name(_("COL=N"), values.amount()),
        _("What it costs to know a column, once for each row; the others cost 1."),
        section="steering",
        on_cluster=False,
    )
