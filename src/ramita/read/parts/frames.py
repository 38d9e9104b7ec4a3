"""The partitions of a Dask dataframe."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ramita.messages import _
from ramita.read.options import ReadOptions
from ramita.read.parts.part import Part, naming, rows_in_a_part
from ramita.table import as_table
from ramita.table.names import distinct_names


@dataclass(frozen=True, eq=False)
class Partition:
    frame: Any
    number: int

    @property
    def cells(self) -> int:
        return int(self.frame.size)

    def parts(self, reading: ReadOptions, wanted: Sequence[str] | None) -> Iterator[Part]:
        origin = _("partition {number}", number=self.number)
        names = distinct_names(list(map(str, self.frame.columns)))
        frame = self.frame.set_axis(names, axis=1)
        texts = [name for name in names if _may_be_text(frame[name])]
        if wanted is None:
            yield Part(origin, names, ())
        read = texts if wanted is None else list(wanted)
        size = rows_in_a_part(read, texts)
        for start in range(0, len(frame) if read else 0, size):
            rows = frame[read].iloc[start : start + size]
            with naming(origin):
                table = as_table(rows, [n for n in read if n in (*texts, *reading.categorical)])
            numbers = range(start + 1, start + 1 + len(rows))
            yield Part(
                origin, names, numbers, {}, dict(zip(read, table.columns, strict=True)), texts
            )


def _may_be_text(series: Any) -> bool:
    from pandas.api.types import infer_dtype

    return infer_dtype(series) in ("string", "mixed", "mixed-integer")
