"""What a column's name says that it holds, in English or Spanish."""

import re

from ramita.table.matching import folded

_WORD = re.compile(r"[A-ZÁÉÍÓÚÑ]+(?![a-záéíóúñ])|[^\W\d_][^\W\d_A-Z]*")


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(map(folded, words.split()))


IDENTIFIER = vocabulary(
    "id ids identifier identificador identificación uuid guid folio rownumber rowid pid uid"
)
DOCUMENT = vocabulary(
    """dni nif nie nhc curp rut cédula ssn mrn nhs passport pasaporte iban expediente usubjid
    subjid"""
)
NUMBERING = vocabulary("no nº nr nro num number número code código cod key clave ref")
NAME = vocabulary("name names nombre nombres")
PERSON = vocabulary(
    """patient subject subj participant person individual respondent customer cust client user
    member employee worker student pupil applicant borrower passenger donor player driver speaker
    doctor physician surgeon nurse teacher volunteer account paciente sujeto participante persona
    individuo encuestado cliente usuario socio afiliado empleado trabajador estudiante alumno
    alumna solicitante pasajero donante jugador conductor titular médico profesor voluntario
    cuenta"""
)
SITE = vocabulary(
    """site centre center hospital clinic lab laboratory school classroom household farm herd
    store shop branch sitio centro sede clínica laboratorio escuela colegio aula hogar granja
    rebaño tienda sucursal"""
)
CATEGORY = vocabulary(
    """type kind category class product item sku brand model country state region province
    city department colour color occupation job diagnosis icd drug species breed variety hour day
    tipo categoría clase producto artículo marca modelo país estado provincia ciudad departamento
    ocupación oficio diagnóstico cie fármaco especie raza variedad hora día"""
)
"""New rows will be of the same ones, however many there are."""
COUNTER = vocabulary(
    """n no nº nr nro num number número row index idx unnamed obs observation case record serial
    entry line order invoice ticket fila índice caso registro orden pedido factura"""
)
MEASURE = vocabulary(
    """dose age weight height length size temperature temp pressure level score mark price amount
    income salary distance speed hours minutes days years mg ml kg cm km dosis edad peso altura
    talla longitud temperatura presión nivel nota puntos precio importe sueldo distancia velocidad
    horas minutos días"""
)
PERIOD = vocabulary("date year yr timestamp period fecha año anio periodo")
BIRTH = vocabulary("birth birthdate birthday born dob nacimiento nac")
_LINKS = vocabulary("of the s and de del la el y")


def words_of(header: str) -> frozenset[str]:
    """`PassengerId` is {passenger, id}; `Nombre del cliente` is {nombre, cliente}."""
    words = set()
    for word in map(folded, _WORD.findall(header)):
        stem = word.removesuffix("id").removeprefix("id")  # As in `patientid` and `idcliente`.
        words |= {stem, "id"} if stem != word and stem in PERSON | SITE else {word}
    return frozenset(words - _LINKS)


def is_identifier(header: str) -> bool:
    """`PassengerId`, `id_paciente` and `customer no`, but not `humid` or `customer age`."""
    words = words_of(header)
    if words & (IDENTIFIER | DOCUMENT) or folded(header) in IDENTIFIER:
        return True
    return names_one_of(header, PERSON) and bool(words & NUMBERING)


def names_one_of(header: str, things: frozenset[str]) -> bool:
    """`hospital` and `hospital_code` name one of the sites; `hospital_beds` does not."""
    words = words_of(header) - IDENTIFIER - NUMBERING - NAME
    return bool(words) and words <= things
