"""Short columns with the proportions of long ones.

What one machine decides from a column's rows (is it an identifier, a measurement, which class is
the positive one?) it can decide for a cluster, from these.
"""

import numpy as np

from ramita.cluster.column_sketch import ColumnSketch
from ramita.errors import RamitaError
from ramita.messages import _
from ramita.table import Column

_ROWS = 20_000


def miniature_labels(profile: ColumnSketch) -> Column:
    """Every label is in it, however rare."""
    if profile.labels is None:
        raise RamitaError(
            _("“{name}” has too many different values to hold classes.", name=profile.name)
        )
    labels = profile.categories
    sizes = np.array([profile.labels[label] for label in labels])
    sizes = np.ceil(sizes * min(1, _ROWS / profile.rows)).astype(int)
    codes = np.repeat(np.arange(len(labels), dtype=np.int32), sizes)
    if profile.kind == "numeric":
        return Column(profile.name, "numeric", np.array(labels, np.float64)[codes])
    return Column(profile.name, "categorical", codes, labels)
