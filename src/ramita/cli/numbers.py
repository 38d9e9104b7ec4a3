"""Numbers as people type them after a flag: `0.9`, `0,9` or `90%`."""

from typing import Any

import click

from ramita.options.numbers import typed_number


class Number(click.ParamType[Any]):
    """A number with either decimal mark. `2` stays whole, as a size is a count or a share."""

    name = "number"

    def __init__(self, *words: str) -> None:
        self.words = words

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value in self.words:
            return value
        return typed_number(str(value), param.opts[0] if param else "")
