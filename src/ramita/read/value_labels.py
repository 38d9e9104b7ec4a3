"""A column of codes, such as 1 and 2, as the categories that the file's value labels name."""

from collections import Counter
from collections.abc import Mapping

from ramita.table import Column, Label, Reading
from ramita.table.categories import as_categorical, recode, sorted_categories

Code = str | int | float


def labelled(column: Column, labels: Mapping[Code, str], measure: str | None) -> Column | None:
    """`None` where labels only remark on a few values of a measurement, as on 90 = `90 or more`.

    `measure` is SPSS's: the codes of an `ordinal` column give its order.
    """
    if not labels or column.kind == "date":
        return None
    coded = as_categorical(column)
    with_label = sum(code in labels for code in coded.categories)
    is_declared = measure in ("nominal", "ordinal") and with_label > 0
    if not (is_declared or 2 * with_label > len(coded.categories) or not coded.categories):
        return None
    # Stata and SAS label their missing values too, with a letter for a code.
    is_text = any(isinstance(code, str) for code in coded.categories)
    declared = [code for code in labels if isinstance(code, str) == is_text]
    names = _names(sorted({*coded.categories, *declared}), labels)
    if measure == "ordinal":
        place = {code: at for at, code in enumerate(names)}
        values = recode(coded.values, [place[code] for code in coded.categories])
        categories: tuple[Label, ...] = tuple(names.values())
    else:
        found = sorted_categories(column.name, coded.values, [names[c] for c in coded.categories])
        values, categories = found.values, found.categories
    # New rows may have the codes, which a program that loads them as floats writes as 1.0.
    codes = {text: name for code, name in names.items() for text in _spellings(code)}
    spellings = tuple((t, n) for t, n in codes.items() if n in categories and t not in categories)
    reading = Reading(spellings=spellings)
    return Column(column.name, "categorical", values, categories, reading, measure == "ordinal")


def code_text(code: Code) -> str:
    return repr(code).removesuffix(".0") if isinstance(code, float) else str(code)


def _spellings(code: Code) -> list[str]:
    return [code] if isinstance(code, str) else [code_text(code), repr(float(code))]


def _names(codes: list[Code], labels: Mapping[Code, str]) -> dict[Code, str]:
    """Two codes with one label are still two categories."""
    names = {code: labels.get(code, "").strip() or code_text(code) for code in codes}
    uses = Counter(names.values())
    return {c: f"{name} ({code_text(c)})" if uses[name] > 1 else name for c, name in names.items()}
