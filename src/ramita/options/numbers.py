"""Numbers as people type them after a flag: `0.9`, `0,9` or `90%`."""

import re

from ramita.errors import RamitaError
from ramita.messages import _, current_language


def typed_number(text: str, flag: str) -> float:
    """`2` stays whole, as a size is a count or a share."""
    if text.isdecimal():
        return int(text)
    marks = ".," if current_language() == "es" else ","
    if re.fullmatch(rf"[1-9]\d{{0,2}}[{marks}]\d{{3}}", text):
        raise RamitaError(
            _(
                "{text} could be read in two ways. Write {whole} or {decimal}.",
                text=text,
                whole=re.sub("[.,]", "", text),
                decimal=f"{text}0",
            )
        )
    try:
        return float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise RamitaError(_("{name} needs a number, not “{text}”.", name=flag, text=text)) from None
