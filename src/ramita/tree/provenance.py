"""What made a model, so that an auditor can make it again."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Provenance:
    version: str
    """Of Ramita."""
    options: Mapping[str, Any]
    """The keywords that were not left at their defaults."""
    rows: int
    name: str | None = None
    """The file's, without its folder. `None` for a dataframe or an array, as is `sha256`."""
    sha256: str | None = None

    def to_dict(self) -> dict[str, Any]:
        data = {"name": self.name, "rows": self.rows, "sha256": self.sha256}
        return {"version": self.version, "options": dict(self.options), "data": data}
