"""Formulas for dates and times that were typed as `31/01/24 3:30 PM` or `30:15:00`.

Their marks become spaces, and each field is then one word. A date needs only to keep its order, so
it becomes a *stamp*: 20240131 followed by five digits of seconds.
"""

import re
from itertools import combinations

from ramita.export.expressions import (
    CELL,
    MISSING,
    AtMost,
    Floor,
    Like,
    Numeric,
    Parse,
    Predicate,
    Sum,
    Text,
    Word,
    choose,
    replaced,
)
from ramita.table import Reading
from ramita.table.moments import DAY, as_datetime
from ramita.table.text.dates import USUAL_LAST_YEAR

_ISO = "9999-99-99T99:99:99"
_TIME = re.compile(r"(?:T|,? )?9+:99.*")
_DAY_MARKS = re.compile(r" del? |(?<=9)(?:st|nd|rd|th|º)\b,? ?|\.?, |\. |[-/.,]", re.IGNORECASE)
_MONTHS = "jan,ene feb mar apr,abr may jun jul aug,ago sep,set oct nov dec,dic"
_STAMP = {"year": 1e9, "month": 1e7, "day": 1e5}
_SECONDS = {"d": DAY, "h": 3600, "m": 60, "s": 1}


def stamp(seconds: float) -> float:
    moment = as_datetime(seconds)
    return int(f"{moment.year}{moment:%m%d}") * _STAMP["day"] + seconds % DAY


def stamp_formula(reading: Reading) -> Numeric:
    """It reads ISO text too, which is what a database makes of a date that it has typed."""
    forms = [form.strip() for form in reading.forms]
    year_first = [form for form in forms if re.match("9999[-/.]99?[-/.]9", form)]
    others = [form for form in forms if form not in year_first]
    iso = _stamp([*year_first, _ISO], reading)
    if not others:
        return iso
    return choose([(Like(CELL, ("????-??-??*",)), iso)], _stamp(others, reading))


def instant(seconds: float) -> float:
    """What `instant_formula` gives for so many seconds since 1970 in UTC."""
    moment = as_datetime(seconds)
    months = 12 * moment.year + moment.month - 3
    days = (367 * months + 7) // 12 - 2 * (months // 12) + months // 48 + moment.day
    return days * DAY + seconds % DAY


def instant_formula(reading: Reading) -> Numeric:
    """An offset may cross midnight, so days are counted: from March, as in Zeller's congruence."""
    forms = [form.strip() for form in reading.forms]
    names = {name: "" for name in (" UTC", "UTC", " GMT", "GMT") if name in "".join(forms)}
    words = replaced(CELL, names | dict.fromkeys("TZ+-:", " "))
    year, month, day, hour, minute, second = (Parse(Word(words, at)) for at in range(6))

    def of_months(factor: float, addend: float = 0) -> Floor:
        return _floor((12 * factor, year), (factor, month), (1, addend - 3 * factor))

    days = Sum(
        (
            (1, of_months(367 / 12, 7 / 12)),
            (-2, of_months(1 / 12)),
            (1, of_months(1 / 48)),
            (1, day),
        )
    )
    seconds = choose([(Like(CELL, ("*:??:??*",)), second)], 0)
    return Sum(((DAY, days), (3600, hour), (60, minute), (1, seconds), (-1, _offset())))


def time_formula(reading: Reading) -> Numeric:
    """Seconds. A bare number is that many."""
    forms = [form.strip() for form in reading.forms]
    words = replaced(CELL, _time_marks(forms))
    cases: list[tuple[Predicate, Numeric]] = []
    if reading.time == "duration":  # Python and databases write a long one as `1 day 06:15:00`.
        days = Sum(((DAY, Parse(Word(words, 0))), (1, _clock(words, 2, []))))
        cases.append((Like(CELL, ("* d*:*", "* day*")), days))
    if any(form.startswith("-") for form in forms):
        unsigned = _clock(replaced(words, {"-": ""}), 0, [])
        cases.append((Like(CELL, ("-*",)), Sum(((-1, unsigned),))))
    clock = _clock(words, 0, forms)
    if reading.minutes_first or any(re.fullmatch("9+:99[.,]9+", form) for form in forms):
        short = "*:*" if reading.minutes_first else f"*:??{reading.decimal or '.'}*"
        minutes = Sum(((60, Parse(Word(words, 0))), (1, Parse(Word(words, 1)))))
        cases += [(Like(CELL, ("*:*:*",)), clock), (Like(CELL, (short,)), minutes)]
    return choose([*cases, (Like(CELL, ("*:*",)), clock), *_in_units(forms)], Parse(CELL))


def _in_units(forms: list[str]) -> list[tuple[Predicate, Numeric]]:
    """A case for each choice of the units in `1 h 30 min`, the fullest first."""
    names = {name for form in forms if ":" not in form for name in re.findall("[A-Za-z]+", form)}
    units = [unit for unit in _SECONDS if any(name.lower()[0] == unit for name in names)]
    marks = dict.fromkeys(sorted(names, key=lambda name: (-len(name), name)), " ")
    words = replaced(CELL, {" ": ""} | marks)
    cases: list[tuple[Predicate, Numeric]] = []
    for size in range(len(units), 0, -1):
        for chosen in combinations(units, size):
            terms = tuple((_SECONDS[u], Parse(Word(words, at))) for at, u in enumerate(chosen))
            cases.append((Like(CELL, (f"*{'*'.join(chosen)}*",)), Sum(terms)))
    return cases


def _stamp(forms: list[str], reading: Reading) -> Numeric:
    """For forms that have their fields in the order of the first."""
    days = [_TIME.sub("", form) for form in forms]
    marks = {mark for day in days for mark in _DAY_MARKS.findall(day)}
    changes = dict.fromkeys(sorted(marks, key=lambda mark: (-len(mark), mark)), " ")
    first = _DAY_MARKS.sub(" ", days[0]).split(" ")
    if is_timed := days != forms:
        changes = _time_marks(forms) | changes
    words = replaced(CELL, changes)
    fields: dict[str, Numeric] = {"month": _month_by_name(), "day": 1}
    numbers = [at for at, word in enumerate(first) if word.isdigit()]
    for name, at in zip(_order(first, reading), numbers, strict=False):
        fields[name] = Parse(Word(words, at))
    if any("9999" not in day for day in days):
        fields["year"] = _with_century(fields["year"], reading.last_year or USUAL_LAST_YEAR)
    terms = [(factor, fields[name]) for name, factor in _STAMP.items()]
    if is_timed:
        terms.append((1, _clock(words, len(first), forms)))
    return Sum(tuple(terms))


def _order(words: list[str], reading: Reading) -> tuple[str, ...]:
    """The fields that are written in digits."""
    numbers = [word for word in words if word.isdigit()]
    if len(numbers) < len(words):
        return ("year", "day") if len(numbers) < 2 or numbers[0] == "9999" else ("day", "year")
    if numbers[0] == "9999":
        return "year", "month", "day"
    if len(numbers) == 2:
        return "month", "year"
    return ("month", "day", "year") if reading.day_first is False else ("day", "month", "year")


def _month_by_name() -> Numeric:
    cases: list[tuple[Predicate, Numeric]] = [
        (Like(CELL, tuple(f"*{name}*" for name in names.split(","))), number)
        for number, names in enumerate(_MONTHS.split(), 1)
    ]
    cases.append(cases.pop(2))  # March is tried last, since “mar” also begins martes.
    return choose(cases, MISSING)


def _with_century(year: Numeric, last_year: int) -> Numeric:
    century = last_year // 100 * 100
    added = choose([(AtMost(year, last_year % 100), century), (AtMost(year, 99), century - 100)], 0)
    return Sum(((1, year), (1, added)))


def _time_marks(forms: list[str]) -> dict[str, str]:
    """What parts the fields of a time, and takes off its AM or PM."""
    endings = {form.rpartition("9")[2] for form in forms if ":" in form} - {""}
    endings |= {ending.translate(str.maketrans("apAP", "paPA")) for ending in endings}
    changes = dict.fromkeys(sorted(endings, key=lambda ending: (-len(ending), ending)), "")
    changes |= {mark: " " for mark in ("T", ", ") if any(f"9{mark}9" in form for form in forms)}
    has_comma = any(":99,9" in form for form in forms)
    return changes | {":": " "} | ({",": "."} if has_comma else {})


def _clock(words: Text, start: int, forms: list[str]) -> Numeric:
    terms: list[tuple[float, Numeric]] = [
        (factor, Parse(Word(words, at))) for at, factor in enumerate((3600, 60, 1), start)
    ]
    if any(re.search(r":.*[ap]\.?\s?m", form, re.IGNORECASE) for form in forms):
        cases: list[tuple[Predicate, Numeric]] = [
            (Like(CELL, ("12:*a*", "* 12:*a*")), -12),
            (Like(CELL, ("12:*", "* 12:*")), 0),
            (Like(CELL, ("*:*p*",)), 12),
        ]
        terms.append((3600, choose(cases, 0)))
    return Sum(tuple(terms))


def _offset() -> Numeric:
    """The seconds of `+01`, `+0100` or `+01:00`."""
    cases: list[tuple[Predicate, Numeric]] = []
    for sign, factor, position in ("+", 1, 1), ("-", -1, 3):
        digits = Parse(Word(replaced(CELL, {" ": "", ":": "", sign: " "}), position))
        hours = _floor((0.01, digits))
        cases += [
            (Like(CELL, (f"*:*{sign}??",)), Sum(((3600 * factor, digits),))),
            (Like(CELL, (f"*:*{sign}*",)), Sum(((60 * factor, digits), (-2400 * factor, hours)))),
        ]
    return choose(cases, 0)


def _floor(*terms: tuple[float, Numeric]) -> Floor:
    """The thousandth keeps a rounding error from reaching the whole number below."""
    return Floor(Sum((*terms, (1, 0.001))))
