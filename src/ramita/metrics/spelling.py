"""One list of labels for columns that spell them differently: `Sí` and `si `, `1` and `"1.0"`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import Message, Note, _, listed, option, quoted
from ramita.metrics.classes import NO, YES
from ramita.table import Label, label_key
from ramita.table.matching import folded, matching_labels


def plain_label(label: Any) -> Label:
    """As Python holds it, with `1.0` as `1`."""
    label = label.item() if isinstance(label, np.generic) else label
    return int(label) if isinstance(label, float) and label.is_integer() else label


def in_order(labels: Iterable[Label]) -> list[Label]:
    """Numbers, then texts."""
    return sorted(dict.fromkeys(labels), key=lambda label: (isinstance(label, str), label))


def respelt(
    labels: Sequence[Label], known: Sequence[Label], notes: list[Note]
) -> dict[Label, Label]:
    """Each label as it is spelt in `known`, where it can only mean one of them."""
    plain = list(map(plain_label, labels))
    if not known:
        return dict(zip(labels, plain, strict=True))
    # A spreadsheet would run `=A`, so `ramita predict` writes it as `'=A`.
    matches: dict[Label, Label] = {f"'{label}": label for label in known if isinstance(label, str)}
    matches |= matching_labels(plain, known)
    answers = _answers(known) if _answers(plain) else {}
    spellings, changed = {}, []
    for label, own in zip(labels, plain, strict=True):
        if own not in matches and answers:
            matches[own] = answers.get(label_key(own) in YES, own)
        spellings[label] = spelt = matches.get(own, own)
        if spelt != own and str(own) not in (str(spelt), f"'{spelt}"):
            changed.append(_("“{label}” as “{known}”", label=str(own), known=str(spelt)))
    if changed:
        message = _(
            "Some labels are spelt differently in the two columns (case, spaces or the like). "
            "Read {pairs}.",
            pairs=listed(changed, most=5),
        )
        notes.append(Note("labels_respelt", message))
    return spellings


def note_lookalikes(labels: Sequence[Label], notes: list[Note]) -> None:
    by_key = defaultdict(list)
    for text in (label for label in labels if isinstance(label, str)):
        by_key[folded(text)].append(text)
    if groups := [group for group in by_key.values() if len(group) > 1]:
        message = _(
            "{labels} differ only in case or spaces, and count as different classes.",
            labels=label_names(groups[0]),
        )
        notes.append(Note("labels_alike", message))


def check_shared(truth: Sequence[Label], predicted: Sequence[Label], notes: list[Note]) -> None:
    """Predictions in other terms than the truth's would all count as wrong, and mean nothing."""
    strange = in_order(set(predicted) - set(truth))
    if strange and len(strange) == len(set(predicted)) and len(strange) + len(truth) > 2:
        raise RamitaError(
            _(
                "No predicted label is among the true ones: the predictions have {predicted}, "
                "and the truth has {actual}. Spell them alike or, if they are scores, "
                "give them with {option}.",
                option=option("y_score"),
                predicted=label_names(strange),
                actual=label_names(truth),
            )
        )
    if strange:
        message = _("Predicted, but never the true label: {labels}.", labels=label_names(strange))
        notes.append(Note("label_only_predicted", message))


def label_names(labels: Iterable[object]) -> Message:
    return listed(map(quoted, labels), most=6)


def _answers(labels: Sequence[Label]) -> dict[bool, Label]:
    """Which label means yes and which no, if that is all they are."""
    if not all(label_key(label) in YES | NO for label in labels):
        return {}
    keys = {label_key(label) for label in labels}
    if len(keys & YES) > 1 or len(keys & NO) > 1:
        return {}
    return {label_key(label) in YES: label for label in labels}
