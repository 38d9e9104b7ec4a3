"""A number as a sheet shows it, where that loses none of its digits."""

import re
from functools import lru_cache

from ramita.read.stored import cell_text
from ramita.table.text.cells import POINT

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|.')
_AT_MOST = re.compile(r"\[<=(\d+)\]")
_FIXED_DECIMALS = re.compile(r"(?:#,##)?0\.(0+)")
# Zeros in front, a sign between digits or a word before them: 00000, ###-####, "A"0.
_CODE = re.compile(r"(?=.*00|.*[0#]'+[0#]|'*a)[0#'a]*[0#][0#'a]*")


@lru_cache(maxsize=1024)
def matters(code: str) -> bool:
    """Whether a number with this format may be shown otherwise than it is stored."""
    return is_percent(code) or bool(_FIXED_DECIMALS.fullmatch(code) or _mask(code.split(";")[0]))


@lru_cache(maxsize=1024)
def is_percent(code: str) -> bool:
    return "%" in _TOKEN.findall(code)


def as_percent(number: float) -> str:
    return cell_text(float(f"{number * 100:.15g}")) + "%"  # 0.07 × 100 is 7.000000000000001.


def as_shown(number: float, code: str) -> str:
    if is_percent(code):
        return as_percent(number)
    if decimals := _FIXED_DECIMALS.fullmatch(code):
        text = f"{number:.{len(decimals[1])}f}"
        return text.replace(".", POINT) if float(text) == number else cell_text(number)
    mask = _mask(_section(code, number))
    if not mask or number < 0 or not float(number).is_integer():
        return cell_text(number)
    return _filled(mask, str(int(number)))


def _section(code: str, number: float) -> str:
    """Excel's format for telephones is `[<=9999999]###-####;(###) ###-####`."""
    for section in code.split(";"):
        if not (bound := _AT_MOST.search(section)) or number <= int(bound[1]):
            return section
    return ""


@lru_cache(maxsize=1024)
def _mask(section: str) -> tuple[str, ...]:
    """The tokens of a format that dresses a whole number as a code; none for any other."""
    tokens = tuple(token for token in _TOKEN.findall(section) if token[0] not in "[_*")
    return tokens if _CODE.fullmatch("".join(map(_role, tokens))) else ()


def _role(token: str) -> str:
    """`a` for a literal word, `'` for any other literal, and the token itself if it is neither."""
    if token[0] not in '"\\-+() ':
        return token.upper()
    return "a" if re.search(r"[^\W\d_]|\+", token) else "'"


def _filled(mask: tuple[str, ...], digits: str) -> str:
    """Digits fill the places from the right, and the first place takes all that are left."""
    first = min(at for at, token in enumerate(mask) if token in ("0", "#"))
    pieces = []
    for at, token in reversed(list(enumerate(mask))):
        if token in ("0", "#"):
            taken, digits = (digits, "") if at == first else (digits[-1:], digits[:-1])
            pieces.append(taken or token.strip("#"))
        else:
            pieces.append(token.strip('"').removeprefix("\\"))
    return "".join(reversed(pieces))
