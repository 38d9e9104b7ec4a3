"""Whether text that was taken for cp1252 was written in another code page.

Nearly any bytes are valid cp1252, so only the words can tell: `año` from a Mac comes out as `a–o`,
from DOS as `a¤o`; Polish `Wrocław` as `Wroc³aw`, and Russian `Нет` as `Íåò`.
"""

# ruff: noqa: RUF001
import re
from itertools import islice

from ramita.errors import RamitaError
from ramita.messages import _, as_flag
from ramita.messages.quoting import quoted_cell

_WORDS_LOOKED_AT = 20_000
_LONGEST_WORD = 30
_GARBLED_SHARE = 0.15
"""A typing slip in a column of comments must not stop a file whose other accents are sound."""

_LOWER, _UPPER = "a-zß-öø-ÿšžœ", "A-ZÀ-ÖØ-ÞŠŽŒŸ"
_LETTER, _ACCENTED = f"[{_LOWER}{_UPPER}]", "[À-ÖØ-öø-ÿ]"
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]*")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_UTF8_AMONG_IT = re.compile("Ã[\xa1-\xbf]")
_NO_WESTERN_WORD = re.compile(
    rf"""{_LETTER}[‚ƒ„†‡ˆ‰‹›˜¡¢£¤¥¦§¨¬¯±³¶¸¹¼½¾¿™]{_LETTER}  # A sign inside a word,
    | [{_LOWER}]{{2}}[ƒˆ˜¢¤¦¸‚] | {_LETTER}¡$ | ^[ƒ‡ˆ˜¢¤£¥³¯][{_LOWER}]{{3}}  # or at one end.
    | [{_LOWER}][À-ÖØ-ÞŠŽŒŸ](?![{_LOWER}]) | {_LETTER}[ŽŸÆŠ][{_LOWER}]  # A capital out of place.
    | {_LETTER}[“”‘][{_LOWER}] | ^[‰ƒ‚][{_LOWER}] | [{_LOWER}][‚§]$ | ^µ[a-z]{{4}}
    | {_ACCENTED}{{4}} | ^{_ACCENTED}{{2,3}}$ | [¡-¨¬\xad®¯][¢-©¬\xad®¯à-ï]  # Another alphabet.
    | [ìù][{_LOWER}] | [ñç][b-df-hj-np-tv-z] | [a-z]{{3}}ñ$  # Letters where no language has them.
    | õ(?!e) | œ(?![uidlnst]) | .œd
    | ø.*[áíý] | [áíý].*ø | [þð].*[üç] | [üç].*[þð]""",
    re.VERBOSE,
)
# These are also how dashes, quotes and hard spaces are used, but seldom so close to a word's end.
_DOUBTFUL = re.compile(
    rf"""^{_LETTER}+[–—][{_LOWER}]{{1,2}}$ | ^{_LETTER}{{1,2}}[–—][{_LOWER}]+$ | [{_LOWER}]—$
    | ^[{_UPPER}]\xa0[{_LOWER}]+$ | ^{_LETTER}+\xa0[b-df-hj-np-tv-z]$
    | ^S’$ | [{_LOWER}]{{2}}’[ao]s?$ | [{_LOWER}]{{2}}‡s?$ | [{_LOWER}]{{2}}’[nz]$""",
    re.VERBOSE,
)
_SOUND = re.compile("[a-zA-Z][à-öø-ü]|[à-öø-ü][a-z]")


def check_accents(name: str, text: str) -> None:
    if mixed := _UTF8_AMONG_IT.search(text):
        raise _garbled(name, _word_at(text, mixed.start()))
    places = islice(_NOT_ASCII.finditer(text), _WORDS_LOOKED_AT)
    words = dict.fromkeys(_word_at(text, place.start()) for place in places)
    garbled = list(filter(_NO_WESTERN_WORD.search, words))
    if not any(map(_SOUND.search, words)):
        garbled += filter(_DOUBTFUL.search, words)
    if len(garbled) > _GARBLED_SHARE * len(words):
        raise _garbled(name, garbled[0])


def _word_at(text: str, at: int) -> str:
    before, after = text[max(0, at - _LONGEST_WORD) : at][::-1], text[at : at + _LONGEST_WORD]
    return str(_WORD.findall(before)[0][::-1] + _WORD.findall(after)[0])


def _garbled(name: str, word: str) -> RamitaError:
    return RamitaError(
        _(
            "{name} has garbled words, such as “{word}”. Save it as UTF-8, or name its "
            "encoding with {told}: mac_roman (old Macs), cp850 (DOS), cp1250 (Central "
            "Europe), cp1251 (Cyrillic), or cp1252 if that word is right.",
            name=name,
            word=quoted_cell(word),
            told=as_flag("encoding"),
        )
    )
