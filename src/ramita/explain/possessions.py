"""Yes-or-no columns that name something a person has: `chest_pain`, `dolor_pecho`, `has_car`.

Grammar can't be guessed from a name: nobody "has smoker" or "has married". So a name is spoken
only if it is made of the words below, in the language in force. Any other is quoted as it is.
"""

import re

from ramita.messages import current_language
from ramita.metrics.classes import YES
from ramita.table import ColumnSpec, label_key
from ramita.table.matching import folded

# Each pattern matches a whole name, once its words are parted by spaces.
_ENGLISH_UNCOUNTED = re.compile(
    r"((chest|back|abdominal|joint|muscle|stomach|neck) )?pain"
    r"|(good|poor|bad) (circulation|credit|health|eyesight|hearing)"
    r"|(high|low) (blood pressure|cholesterol|blood sugar|income)"
    r"|(blocked|clogged|narrowed) arteries"
    r"|(heart|kidney|liver|lung) (disease|failure)"
    r"|((health|life|car|home|travel) )?insurance"
    r"|(phone|internet) (service|access)|online (security|backup)|tech support|paperless billing"
    r"|diabetes|hypertension|asthma|ana?emia|cancer|angina|arthritis|allergies|nausea|diarrho?ea"
    r"|fatigue|dizziness|shortness of breath|symptoms|children|depend[ae]nts|pets|debts?|savings"
)
_ENGLISH_COUNTED = re.compile(
    r"fever|cough|headache|rash|sore throat|disability|pacemaker|mortgage|car|job|partner|degree"
    r"|guarantor|pension|((personal|housing|student|car) )?loan|(credit|debit) card"
    r"|(bank|savings|checking) account|criminal record"
)
_SPANISH = re.compile(
    r"dolor( de (pecho|cabeza|espalda|garganta|estómago)| (abdominal|torácico|muscular))?"
    r"|(buena|mala) (circulación|salud|vista)|(buen|mal) historial"
    r"|arterias (bloqueadas|obstruidas)|(tensión|presión|glucosa) (alta|baja)|colesterol alto"
    r"|(enfermedad|insuficiencia) (cardiaca|cardíaca|renal|hepática)"
    r"|seguro (médico|de (vida|salud|hogar))|tarjeta de (crédito|débito)"
    r"|(vivienda|casa) propia|(coche|vehículo) propio|cuenta (corriente|de ahorros?)"
    r"|antecedentes( (familiares|penales))?|préstamo( personal)?|(trabajo|empleo|contrato) fijo"
    r"|diabetes|hipertensión|asma|anemia|cáncer|angina|artritis|alergias?|náuseas|diarrea|fiebre"
    r"|tos|fatiga|mareos|síntomas|discapacidad|marcapasos|hijos|pareja|mascotas?|deudas?|ahorros"
    r"|hipoteca|coche|trabajo|empleo|aval|beca|internet"
)
# Column names often drop accents, and the preposition between two nouns.
_ACCENTED = {folded(word): word for word in re.findall(r"\w*[áéíóú]\w*", _SPANISH.pattern)}
_WORDS = re.compile(r"[A-ZÁÉÍÓÚÑ]?[a-záéíóúñ]+|[A-ZÁÉÍÓÚÑ]+(?![a-z])|[^\s_¿?-]")
_ANSWERS_ONLY = {"1", "true", "yes", "si", "0", "false", "no"}


def possession(spec: ColumnSpec) -> tuple[str, int] | None:
    """What is had, as it follows the verb, and the code of the category that says yes."""
    if len(spec.categories) != 2:
        return None
    keys = [label_key(label) for label in spec.categories]
    says_yes = [key in YES for key in keys]
    if not _ANSWERS_ONLY.issuperset(keys) or sum(says_yes) != 1:
        return None
    words = [word.lower() for word in _WORDS.findall(spec.name)]
    thing = _in_spanish(words) if current_language() == "es" else _in_english(words)
    return None if thing is None else (thing, says_yes.index(True))


def _in_english(words: list[str]) -> str | None:
    name = re.sub(r"^(has|have) (an? )?", "", " ".join(words))
    if _ENGLISH_COUNTED.fullmatch(name):
        return f"a {name}"
    return name if _ENGLISH_UNCOUNTED.fullmatch(name) else None


def _in_spanish(words: list[str]) -> str | None:
    name = " ".join(_ACCENTED.get(word, word) for word in words).removeprefix("tiene ")
    spellings = (name, name.replace(" ", " de ", 1))
    return next((spelling for spelling in spellings if _SPANISH.fullmatch(spelling)), None)
