"""Taking values from a JSON document that nothing vouches for."""

import math
import re
import sys
from collections.abc import Callable, Mapping
from typing import Any

from ramita.table import Label

LARGEST = sys.float_info.max
_SURROGATE = re.compile("[\ud800-\udfff]")


class Damaged(Exception):
    """Carries the name of the part that is wrong, such as `nodes[3].children`."""


class DocumentPart:
    """A piece of the document that knows where it is, and gives itself up only if it is right."""

    def __init__(self, value: Any, name: str = "") -> None:
        self.value = value
        self.name = name

    def require(self, holds: object) -> Any:
        if not holds:
            raise Damaged(self.name.removeprefix("."))
        return self.value

    def __getitem__(self, key: str) -> "DocumentPart":
        return DocumentPart(self.of_type(dict).get(key), f"{self.name}.{key}")

    def items(self, length: int | None = None) -> list["DocumentPart"]:
        self.require(type(self.value) is list and length in (None, len(self.value)))
        return [DocumentPart(item, f"{self.name}[{at}]") for at, item in enumerate(self.value)]

    def of_type(self, *types: type) -> Any:
        return self.require(type(self.value) in types)

    def one_of(self, choices: tuple[object, ...]) -> Any:
        return self.require(self.value in choices)

    def index(self, size: int) -> int:
        return int(self.require(type(self.value) is int and 0 <= self.value < size))

    def number(self, low: float = 0, high: float = LARGEST) -> float:
        return float(self.require(low <= self.of_type(int, float) <= high))

    def signed(self) -> float:
        return self.number(-LARGEST)

    def text(self) -> str:
        """JSON can escape half a character, which is no text."""
        return str(self.require(not _SURROGATE.search(self.of_type(str))))

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def pairs(
        self, first: Callable[["DocumentPart"], Any], second: Callable[["DocumentPart"], Any]
    ) -> tuple[tuple[Any, Any], ...]:
        return tuple((first(a), second(b)) for a, b in (item.items(2) for item in self.items()))

    def given(self, parsers: Mapping[str, Callable[["DocumentPart"], Any]]) -> dict[str, Any]:
        """Those of these keys that are there, each parsed. The whole part may be absent too."""
        keys = [key for key in parsers if self.value is not None and self[key].value is not None]
        return {key: parsers[key](self[key]) for key in keys}

    def label(self) -> Label:
        label: Label = self.of_type(str, int, float, bool)
        self.require(not isinstance(label, float) or math.isfinite(label))
        return label

    def labels(self) -> tuple[Label, ...]:
        labels = tuple(item.label() for item in self.items())
        self.require(len(set(labels)) == len(labels))
        return labels
