"""One question of an outline, in English or in Spanish: `age <= 30 or missing`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from ramita.errors import RamitaError
from ramita.messages import _, option
from ramita.outline.quoting import Phrase
from ramita.outline.values import Labels, quantity
from ramita.table import ColumnSpec, Label, find_column
from ramita.table.matching import name_key
from ramita.tree import IsMissing, Question, Subset, Threshold
from ramita.tree.wording import just_below

MISSING = r"(?:is missing|missing|sin dato|sin valor|no tiene valor|falta|faltante)"
OR_MISSING = rf"\s(?:or|o) {MISSING}$"
_NOT_MISSING = r"(?:is not missing|not missing|con dato|con valor|tiene valor|no falta)"
_RELATIONS = {
    "at_most": "<=|=<|≤",
    "at_least": ">=|=>|≥",
    "not_in": r"!=|<>|≠|(?<=\s)(?:is not in|not in|is not|no est[aá] en|no en|no es)(?=[\s{])",
    "below": "<",
    "above": ">",
    "among": r"==|=|∈|(?<=\s)(?:is in|in|is|est[aá] en|en|es)(?=[\s{])",
}
_RELATION = re.compile("|".join(f"(?P<{k}>{v})" for k, v in _RELATIONS.items()), re.IGNORECASE)


@dataclass(frozen=True)
class Asked:
    column: int
    question: Question | None = None
    yes_branch: int = 0
    missing_given: bool = False
    other_given: bool = True

    def with_missing_at(self, branch: int) -> "Asked":
        if not isinstance(self.question, Threshold | Subset) or self.missing_given:
            raise RamitaError(_("Say once where missing values go, in a question with a cut."))
        question = replace(self.question, missing_branch=branch, saw_missing=True)
        return replace(self, question=question, missing_given=True)


class QuestionReader:
    def __init__(self, columns: Sequence[ColumnSpec]) -> None:
        self.columns = columns
        self.labels = cache(lambda at: Labels(columns[at].categories))
        self._names = [column.name for column in columns]
        self._exact = {name: at for at, name in enumerate(self._names)}
        self._lenient: dict[str, int | None] = {}
        for at, key in enumerate(map(name_key, self._names)):
            self._lenient[key] = None if key in self._lenient else at
        self._longest = 6 * max(map(len, self._names), default=0) + 20

    def read(self, phrase: Phrase) -> Asked:
        if (at := self._known(phrase)) is not None:  # A survey's names may end in a question mark.
            return Asked(at)
        phrase = phrase.without(r"\?$") or phrase
        phrase = phrase.without("^¿") or phrase
        if (at := self._known(phrase)) is not None:
            return Asked(at)
        if rest := phrase.without(OR_MISSING):
            asked = self._comparison(rest)
            return asked.with_missing_at(asked.yes_branch)
        if rest := phrase.without(rf"\s(?:and|y) {_NOT_MISSING}$"):
            asked = self._comparison(rest)
            return asked.with_missing_at(1 - asked.yes_branch)
        for pattern, yes in ((rf"\s{_NOT_MISSING}$", 0), (rf"\s{MISSING}$|^falta\s", 1)):
            if (rest := phrase.without(pattern)) and (at := self._known(rest)) is not None:
                return Asked(at, _if_missing(self.columns[at]), yes, missing_given=True)
        return self._comparison(phrase)

    def _known(self, name: Phrase) -> int | None:
        if len(name.text) > self._longest:
            return None
        return self._exact.get(name.meant, self._lenient.get(name_key(name.meant)))

    def _comparison(self, phrase: Phrase) -> Asked:
        """A name may hold a sign or a word such as `in`, so the longest that is known is taken."""
        signs = list(_RELATION.finditer(phrase.mask, 0, self._longest + 20))
        for sign in reversed(signs):
            if (at := self._known(phrase[: sign.start()])) is not None:
                return self._compared(at, str(sign.lastgroup), phrase[sign.end() :])
        symbols = [sign for sign in signs if not sign[0][0].isalpha()] or signs
        name = phrase[: symbols[0].start()] if symbols else phrase
        for word in reversed(list(re.finditer(r"\s", name.mask[: self._longest]))):
            if (at := self._known(name[: word.start()])) is not None and not symbols:
                raise RamitaError(
                    _("After “{name}”, write <=, >, = or in {{…}}.", name=self._names[at])
                )
        return Asked(self._names.index(find_column(self._names, name.meant[:200])))

    def _compared(self, at: int, relation: str, value: Phrase) -> Asked:
        column = self.columns[at]
        if relation in ("among", "not_in"):
            return self._among(at, value, is_negated=relation == "not_in")
        is_strict, yes = relation in ("below", "at_least"), int(relation in ("above", "at_least"))
        if column.kind != "categorical":
            bound = quantity(value.meant, column)
            threshold = just_below(bound) if is_strict else bound
            return Asked(at, Threshold(column, threshold, 0, saw_missing=False), yes)
        if not column.ordered:
            raise RamitaError(
                _(
                    "“{name}” has labels with no order. Ask with = or in {{…}}, or give their "
                    "order with {order}.",
                    name=column.name,
                    order=option("order"),
                )
            )
        cut = column.categories.index(self.labels(at).one(value)) + (not is_strict)
        if cut in (0, len(column.categories)):
            raise RamitaError(_("Every level of “{name}” gives the same answer.", name=column.name))
        groups = column.categories[:cut], column.categories[cut:]
        return Asked(at, Subset(column, groups, 0, 0, saw_missing=False), yes, other_given=False)

    def _among(self, at: int, value: Phrase, *, is_negated: bool) -> Asked:
        column = self.columns[at]
        if column.kind != "categorical":
            raise RamitaError(
                _(
                    "“{name}” has numbers or dates. Ask with <= or > or, if they are codes, "
                    "add {codes}.",
                    name=column.name,
                    codes=option("categorical", column.name),
                )
            )
        named, rest = _parted(column, self.labels(at).several(value))
        groups, other = ((rest, named), 0) if is_negated else ((named, rest), 1)
        return Asked(at, Subset(column, groups, other, other, saw_missing=False))

    def if_yes(self, asked: Asked) -> Asked:
        """`smoker?` of a column of yeses and noes means just that, however Ramita would cut."""
        column = self.columns[asked.column]
        for word in ("yes", "sí", "true", "1", "y", "s") if len(column.categories) == 2 else ():
            with suppress(RamitaError):
                return self._among(asked.column, Phrase.of(word), is_negated=False)
        return asked


def _parted(column: ColumnSpec, labels: Sequence[Label]) -> tuple[tuple[Label, ...], ...]:
    named = set(labels)
    inside = tuple(label for label in column.categories if label in named)
    return inside, tuple(label for label in column.categories if label not in named)


def _if_missing(column: ColumnSpec) -> Question:
    if column.kind == "categorical":
        return Subset(column, (column.categories, ()), 0, 1, saw_missing=True)
    return IsMissing(column)
