"""Columns that name people, told by their headers or by their cells, in English or Spanish."""

import re
from collections.abc import Sequence

from ramita.problem import headers
from ramita.problem.headers import vocabulary
from ramita.table.matching import folded
from ramita.table.profile import Profile

_FEWEST_VALUES = 5
"""With fewer, `phone` and `address` are answers: yes or no, urban or rural."""
_MANY_VALUES = 20
_LEAST_PHONE_NUMBER = 100_000
_LABELS_EXAMINED = 200

_ALWAYS = vocabulary(
    """surname surnames forename firstname lastname fullname username nickname apellido apellidos
    email emails mail correo address addresses addr street dirección domicilio calle phone phones
    telephone tel mobile cellphone fax teléfono tfno tlf móvil celular"""
)
_QUALIFIERS = vocabulary(
    """e first last middle full given family maiden home work cell line postal mailing billing
    shipping contact primary emergency owner mother father parent guardian child spouse primer
    segundo completo paterno materno electrónico fijo particular contacto madre padre tutor"""
)
_GIVEN_NAMES = vocabulary(
    """adam alberto alejandra alejandro alex alice alicia amanda amy ana andrea andrés andrew
    ángel ann anna anne anthony antonio barbara beatriz ben betty bob brian carla carlos carmen
    carol charles chris christopher claudia cristina daniel daniela david diego donald eduardo
    edward elena elizabeth emily emma enrique eric eva fernando francisco frank gabriel gabriela
    george grace hannah helen henry hugo inés irene isabel jack james jane jason javier jennifer
    jessica jesús john jorge josé joseph juan julia karen kevin laura linda lisa lucía luis manuel
    margaret maría mario mark marta mary matthew michael michelle miguel nancy noah oliver olivia
    pablo patricia paul paula pedro peter pilar rafael raquel raúl ricardo richard robert roberto
    sandra sara sarah sergio silvia sofía steven susan teresa thomas tom william"""
)
_SURNAMES = vocabulary(
    """álvarez anderson clark davis díaz evans fernández garcía gómez gonzález gutiérrez harris
    hernández jiménez johnson jones lewis lópez martín martínez miller moore moreno muñoz nguyen
    patel pérez ramírez robinson rodríguez romero ruiz sánchez smith taylor thompson torres walker
    williams wilson wright"""
)
_TITLES = vocabulary("mr mrs ms miss dr dra sr sra srta don doña")
_STREETS = "street|st|avenue|ave|road|rd|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|terrace"
_CALLES = r"(?:calle|avenida|avda|av|plaza|paseo|carrera|cra|camino|carretera|pasaje)\b|c/"
_CONTACT = re.compile(
    rf"""[^@\s]+@[^@\s]+\.\w+                          # An e-mail address.
    | (?!\d{{4}}-\d\d-\d\d|[\d.]+(?:\s?-\s?[\d.]+)?$)  # Not a date, a number or a range,
      \+?\(?(?:\d[\s().-]{{0,2}}){{8,14}}\d            # but a telephone.
    | [xyz]?\d{{7,8}}-?[a-z]                           # A Spanish identity card.
    | \d+\w?,?\s.+\s(?:{_STREETS})\b.*
    | (?:{_CALLES}).*\d.*""",
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_CELL = 120


def names_people(column: Profile) -> bool:
    """Whether it holds names, addresses, telephones, e-mails or the numbers given to people."""
    if column.kind == "categorical":
        return column.distinct > 2 and (_by_header(column) or _by_cells(column))
    return column.kind == "numeric" and column.is_whole and _by_header(column)


def _by_header(column: Profile) -> bool:
    words = headers.words_of(column.name)
    if words & headers.DOCUMENT or _is_a_persons_number(column.name):
        return column.distinct >= _MANY_VALUES or _is_long(column)
    if headers.is_identifier(column.name) and not words & headers.CATEGORY:
        return _has_many_small_values(column)
    rest = words - _ALWAYS - _QUALIFIERS - headers.NAME - headers.PERSON - headers.NUMBERING
    if rest or not words & (_ALWAYS | headers.NAME):
        return False
    # A number under `address` or `email` is the years lived there, or the messages sent.
    return _is_long(column) if column.kind == "numeric" else column.distinct >= _FEWEST_VALUES


def _is_a_persons_number(header: str) -> bool:
    is_bare = headers.words_of(header) <= headers.IDENTIFIER and headers.is_identifier(header)
    return is_bare or headers.names_one_of(header, headers.PERSON)


def _is_long(column: Profile) -> bool:
    return column.kind == "numeric" and column.low >= _LEAST_PHONE_NUMBER


def _by_cells(column: Profile) -> bool:
    labels = sorted(str(label) for label, rows in (column.labels or {}).items() if rows)
    cells = [label[:_LONGEST_CELL] for label in labels[:: len(labels) // _LABELS_EXAMINED + 1]]
    if _share([bool(_CONTACT.fullmatch(cell)) for cell in cells]) >= 0.5:
        return True
    if headers.words_of(column.name) & headers.CATEGORY:
        return False
    if _share([_has_a_known_name(cell) for cell in cells]) >= 1 / 3:
        return True
    # No list has every name. Many pairs of capitalised words, with few rows each, will do.
    return _has_many_small_values(column) and _share(list(map(_is_capitalised, cells))) >= 0.9


def _has_many_small_values(column: Profile) -> bool:
    return column.distinct >= _MANY_VALUES and column.known <= _MANY_VALUES * column.distinct


def _has_a_known_name(cell: str) -> bool:
    """`Ana Ruiz` and `Smith, J.`, but not `San José` or `Hospital Juan Canalejo`."""
    if any(map(str.isdigit, cell)) and " " not in cell:
        return False
    words = re.findall(r"[^\W\d_]{2,}", folded(cell))
    starts = [re.findall(r"[^\W\d_]{2,}", part)[:1] for part in folded(cell).split(",")]
    known = _GIVEN_NAMES | _SURNAMES | _TITLES
    if any(start and start[0] in known for start in starts):
        return len(words) <= 6
    return len(words) == 2 and words[0] not in ("san", "st") and words[1] in _SURNAMES


def _is_capitalised(cell: str) -> bool:
    words = cell.replace(",", " ").split()
    return 2 <= len(words) <= 4 and all(word[0].isupper() and len(word) > 1 for word in words)


def _share(hits: Sequence[bool]) -> float:
    return sum(hits) / max(1, len(hits))
