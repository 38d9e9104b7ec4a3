"""The outline's parser. Any text gives an outline that can be followed, or a clear error."""

import atheris

with atheris.instrument_imports(include=["ramita"]):
    from fuzz.harness import run
    from ramita.outline import Ask, parse_outline
    from ramita.table import ColumnSpec, Reading
    from ramita.tree import Subset
    from ramita.tree.wording import condition_text

COLUMNS = [
    ColumnSpec("age", "numeric", reading=Reading(spans=((0, 5000),), units=("kg",))),
    ColumnSpec("x in y?", "numeric"),
    ColumnSpec("city", "categorical", (1, 2.5, "1", "Lima", "a, b", "other", "# 1")),
    ColumnSpec("smoker", "categorical", ("No", "Sí")),
    ColumnSpec("stage", "categorical", ("I", "II", "III"), ordered=True),
    ColumnSpec("día", "date", reading=Reading(day_first=True, zone="UTC")),
    ColumnSpec("hora", "numeric", reading=Reading(time="clock")),
    ColumnSpec("empty", "categorical"),
]
SEEDS = [
    'city in {Lima, "a, b"} or missing?\n yes: age <= 1,5?\n  yes: -> Yes\n  no: ...\n no: stop\n',
    "¿stage > II?\r\n\t• Sí: día < 31/01/2024 10:00+02:00\r\n\t\tno o sin valor: smoker?\r\n",
    'city?\n 1; 2,5: hora >= 3:05 pm?\n "1" or other:\n  x in y? is missing\n is missing: -> 0\n',
    "age > 1.500 kg and not missing # why\n  no: empty?\n  yes: smoker != “si”\n",
]
WORDS = ["\n  yes: ", "\n    no: ", " not in ", " or missing", " or other", "falta ", "->", "\\u"]
WORDS += ["\ufeff", "\xa0", "«", "»", "e308", "nan", "9" * 20, "9999-12-31 23:59-23", "empty"]


def parse(data: bytes) -> None:
    waiting = [parse_outline(data.decode(errors="replace"), COLUMNS, ("Yes", "No", 0))]
    while waiting:
        node = waiting.pop()
        if not isinstance(node, Ask):
            continue
        waiting += node.branches
        question = node.question
        assert len(node.branches) == (question.branches if question else 2) >= 2
        if isinstance(question, Subset):
            placed = [label for group in question.groups for label in group]
            assert sorted(map(repr, placed)) == sorted(map(repr, question.column.categories))
        if question:
            assert all(condition_text(question, at) for at in range(question.branches))


if __name__ == "__main__":
    run(parse, SEEDS, WORDS)
