"""All that a person has chosen so far, as a value that never changes.

Options are kept as the words that would follow their flags, and are parsed as the command parses
them. So the page and the command can't differ.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from ramita.app.uploads import Upload
from ramita.messages.spelling import flag_for
from ramita.options import StudyOptions, TreeOptions, declarations, values
from ramita.options.values import ValueType
from ramita.read import ReadOptions
from ramita.tree import Tree

READING = tuple(declarations(ReadOptions))
LEARNING = (*READING, *declarations(TreeOptions), *declarations(StudyOptions))
YES, NO = "yes", "no"
"""The words of a switch."""

VALUE_TYPES: dict[str, ValueType] = {
    **{
        keyword: declared.value_type
        for options in (TreeOptions, StudyOptions, ReadOptions)
        for keyword, declared in declarations(options).items()
    },
    **dict.fromkeys(("target", "truth", "pred", "against"), values.column()),
    **dict.fromkeys(("lower_is_positive", "anyway"), values.switch()),
    "scores": values.columns(),
    # After the flag comes a path. A page may give the outline's text, and never a path.
    "start": values.column(),
}


@dataclass(frozen=True)
class Choices:
    upload: Upload | None = None
    model: Tree | None = None
    """A finished tree, if `upload` has new rows for it."""
    typed: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def words(self, keyword: str) -> tuple[str, ...]:
        return dict(self.typed).get(keyword, ())

    def word(self, keyword: str) -> str:
        return next(iter(self.words(keyword)), "")

    def setting(self, **given: str | Iterable[str]) -> Self:
        """An option with no words, or with an empty one, goes back to its default."""
        typed = dict(self.typed)
        for keyword, words in given.items():
            typed[keyword] = tuple(filter(None, values.several(words)))
        return replace(self, typed=tuple(sorted(each for each in typed.items() if each[1])))

    def without(self, *keywords: str) -> Self:
        return self.setting(**dict.fromkeys(keywords, ()))

    def only(self, keywords: Collection[str]) -> Self:
        return replace(self, typed=tuple(each for each in self.typed if each[0] in keywords))

    def keywords(self, among: Collection[str]) -> dict[str, Any]:
        return {keyword: _parsed(keyword, words) for keyword, words in self.only(among).typed}

    def reading(self) -> ReadOptions:
        return ReadOptions(**self.keywords(READING))

    def open(self) -> Any:
        assert self.upload is not None
        return self.upload.open()


def _parsed(keyword: str, words: tuple[str, ...]) -> Any:
    value_type, flag = VALUE_TYPES[keyword], flag_for(keyword)
    if value_type.words == 0:
        return words[0] == YES
    if value_type.words > 1:
        each_time = zip(*[iter(words)] * value_type.words, strict=False)
        return value_type.parse(tuple(each_time), flag)
    return value_type.parse(words if value_type.repeats else words[0], flag)
