"""A file's text, in the UTF-8 that the kernel scans."""

import codecs
from dataclasses import dataclass

import numpy as np

from ramita._kernel import cells as kernel
from ramita.errors import RamitaError
from ramita.messages import _, as_flag
from ramita.read.contents import Contents, Data, not_a_table

# No library tells the old code pages apart on a small table, so only Excel's is a candidate.
_USUAL = ["utf_16", "cp1252"]
_CONTROL_BYTES = bytes([*range(9), *range(14, 26), *range(28, 31)])


@dataclass(frozen=True)
class Text:
    name: str
    data: Data
    start: int = 0
    """Where the text begins, past any byte-order mark."""
    encoding: str = "utf-8"
    """Of the file."""


def text_of(contents: Contents, told: str | None) -> Text:
    name, data, encoding = contents.name, contents.data, "utf-8"
    is_utf8 = kernel.is_utf8(np.frombuffer(data, np.uint8))  # Then a large file is never copied.
    if told or not is_utf8:
        try:
            encoding = codecs.lookup(told or _encoding_of(data)).name.removesuffix("-sig")
            text = str(data, encoding)
            data = data if encoding == "utf-8" else text.encode()
        except UnicodeError:
            raise _wrong_encoding(name, told) from None
    if _looks_binary(data):
        raise not_a_table(name)
    if encoding == "cp1252" and not told:
        from ramita.read.garbled import check_accents  # Its patterns are slow to compile.

        check_accents(name, text)
    start = len(codecs.BOM_UTF8) if data[:3] == codecs.BOM_UTF8 else 0
    return Text(name, data, start, encoding)


def _encoding_of(data: Data) -> str:
    from charset_normalizer import from_bytes

    # It gets no chunk to judge as prose: a few words of a table would mislead it.
    match = from_bytes(
        bytes(data), steps=1, chunk_size=0, cp_isolation=_USUAL, preemptive_behaviour=False
    ).best()
    if match is None:
        raise UnicodeError
    return match.encoding


def _wrong_encoding(name: str, told: str | None) -> RamitaError:
    return RamitaError(
        _(
            "{name} is not all in the encoding {encoding}. Save it as UTF-8, or name its "
            "encoding with {told}.",
            name=name,
            encoding=told or "utf-8",
            told=as_flag("encoding"),
        )
    )


def _looks_binary(text: Data) -> bool:
    head = text[:4096].rstrip(b"\0") or text[:4096]
    return len(head) - len(head.translate(None, _CONTROL_BYTES)) > len(head) / 50 + 1
