"""Users' text, made safe to show."""

import re
import sys

# Control characters drive a terminal, direction overrides reorder what follows them, and XML has
# no way to hold the rest.
_INVISIBLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LOOKALIKES = dict(zip("─│├└−–×↓•·“”«»’₁₂\u202f\xa0", '-||`--xv*.""""\'12  ', strict=True))
_LOOKALIKES |= {"≤": "<=", "≥": ">=", "≠": "!=", "…": "...", "→": "->", "←": "<-", "√": "sqrt"}
_LOOKALIKES["Σ"] = "sum of"


def legible(text: object) -> str:
    """`text` with its control characters spelt out: `\\n`, `\\x1b`."""
    return _INVISIBLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def printable(text: str) -> str:
    """`text` with only the characters that `print` can write: Windows redirects it in cp1252."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    lacking = {char for char in set(text) if not char.encode(encoding, "ignore")}
    return text.translate({ord(c): _LOOKALIKES.get(c, ascii(c)[1:-1]) for c in lacking})
