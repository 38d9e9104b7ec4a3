"""Options as the page names them, and the buttons and fields that it offers in place of flags."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ramita.app.choices import NO, VALUE_TYPES, YES, Choices
from ramita.messages import Message, Note, _, mentions_in, quoted
from ramita.messages.spelling import Mention, flag_text
from ramita.metrics import metric_name
from ramita.options.values import several

_MOST_BUTTONS = 12
_KEYWORDS = {"y_pred": "pred", "y_score": "scores"}
_REPLACED = {
    "metric": ("costs", "min_recall", "threshold"),
    "leaves": ("max_leaf_nodes",),
    "first": ("start",),
}
"""An offer takes the place of the options that it can't be given with."""


def label_of(keyword: str) -> Message | None:
    return {
        "sheet": _("Sheet"),
        "header_row": _("Row with the names"),
        "names": _("Names of the columns"),
        "separator": _("Separator"),
        "decimal": _("Decimal mark"),
        "day_first": _("Dates"),
        "encoding": _("Encoding"),
        "missing": _("Means “no value”"),
        "numeric": _("Read as numbers"),
        "categorical": _("Read as labels"),
        "date": _("Read as dates"),
        "order": _("Its labels have an order"),
        "exact_labels": _("Keep spellings apart"),
        "positive": _("Cases to find"),
        "costs": _("A miss costs more than a false alarm"),
        "min_recall": _("Catch most of them"),
        "metric": _("Aim"),
        "keep": _("Use"),
        "ignore": _("Leave out"),
        "weight": _("Sampling weights"),
        "count": _("Counts of equal rows"),
        "group": _("Person or place"),
        "time": _("Order in time"),
        "by": _("Figures for each"),
        "ungrouped": _("Treat rows as unrelated"),
        "prune": _("Keep every question"),
        "textbook": _("A textbook’s tree"),
        "max_depth": _("Depth, at most"),
        "leaves": _("Leaves"),
        "max_leaf_nodes": _("Most leaves"),
        "first": _("First question"),
        "pred": _("Predicted label"),
        "scores": _("Score"),
        "against": _("Rival model"),
        "threshold": _("Threshold"),
        "lower_is_positive": _("A low score means positive"),
        "anyway": _("Predict anyway"),
    }.get(_KEYWORDS.get(keyword, keyword))


def menu_of(keyword: str) -> dict[str, str]:
    """By the word that each gives. An option with no menu is typed."""
    menus: dict[str, dict[str, str]] = {
        "decimal": {".": _("Decimal point"), ",": _("Decimal comma")},
        "textbook": {"cart": "CART", "id3": "ID3"},
        "day_first": {YES: _("Day first"), NO: _("Month first")},
        "separator": {",": ",", ";": ";", "tab": _("tab"), "|": "|", "space": _("spaces")},
        "encoding": {
            "utf-8": "UTF-8",
            "utf-16": "UTF-16",
            "cp1252": "Windows (cp1252)",
            "mac_roman": "Mac (mac_roman)",
            "cp850": "DOS (cp850)",
            "cp1250": _("Central Europe (cp1250)"),
            "cp1251": _("Cyrillic (cp1251)"),
        },
    }
    return menus.get(keyword, {})


def in_words(mention: Mention) -> str:
    """The app's `Speller`: a message names the control that stands beside it."""
    if mention == Mention("keep"):
        return _("a tick under “Columns to learn from”")
    caption = _caption(mention.keyword, mention.value)
    return flag_text(mention) if caption is None else quoted(caption)


@dataclass(frozen=True)
class Offer:
    keyword: str
    word: str | None
    """What a button gives. `None` for a field."""
    caption: str


def offers_in(said: object, allowed: Collection[str]) -> list[Offer]:
    """For each option that a note or an error names, if it is among those `allowed`."""
    message = said.message if isinstance(said, Note) else said
    mentions = mentions_in(message) if isinstance(message, Message) else []
    return [offer for each in mentions if each.keyword in allowed for offer in _offers(each)]


def accepting(choices: Choices, keyword: str, word: str) -> Choices:
    """With an offer taken up."""
    adds = VALUE_TYPES[keyword].repeats and keyword != "positive"
    words = dict.fromkeys([*(choices.words(keyword) if adds else ()), word])
    return choices.without(*_REPLACED.get(keyword, ())).setting(**{keyword: words})


def _offers(mention: Mention) -> Iterator[Offer]:
    keyword, label = mention.keyword, label_of(mention.keyword)
    if label is None:
        return
    for value in (*several(mention.value), *mention.among[:_MOST_BUTTONS]):
        yield Offer(keyword, _word(value), _caption(keyword, value) or "")
    is_open = mention.value is None and not mention.among
    if is_open and (menu_of(keyword) or keyword in ("header_row", "names", "missing")):
        yield Offer(keyword, None, label)


def _word(value: object) -> str:
    return (YES if value else NO) if isinstance(value, bool) else str(value)


def _caption(keyword: str, value: object) -> str | None:
    label = label_of(keyword)
    if value is not None and _word(value) in menu_of(keyword):
        return menu_of(keyword)[_word(value)]
    if label is None or value is None or value is True or keyword == "prune":
        return label
    return f"{label}: {metric_name(str(value)) if keyword == 'metric' else value}"
