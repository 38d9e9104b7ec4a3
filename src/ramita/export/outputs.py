"""What an executable export gives for a row."""

from collections.abc import Sequence
from typing import Literal, assert_never, get_args

from ramita.errors import RamitaError
from ramita.messages import _, listed, option
from ramita.problem import Target
from ramita.table import Label
from ramita.tree import Tree

Output = Literal["label", "probability", "leaf"]


def check_output(output: str, positive: Label | None = None) -> None:
    check_choice("output", output, get_args(Output))
    if positive is not None and output != "probability":
        raise RamitaError(
            _(
                "{name} is only for {use}.",
                name=option("positive"),
                use=option("output", "probability"),
            )
        )


def check_choice(name: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        expected = _("one of {choices}", choices=", ".join(choices))
        raise RamitaError(
            _(
                "{name} must be {expected}, not {value}.",
                name=option(name),
                expected=expected,
                value=value,
            )
        )


def positive_class(tree: Tree, positive: Label | None) -> int | None:
    """The position of the class whose probability is wanted. Two classes always have one."""
    from ramita.metrics import choose_positive

    named = tree.method.positive if positive is None else Target.of_tree(tree).find(positive)
    if named is not None:
        return tree.classes.index(named)
    return choose_positive(tree.classes, tree.counts[0]) if len(tree.classes) <= 2 else None


def leaf_results(tree: Tree, output: Output, positive: Label | None) -> Sequence[Label]:
    """What one expression gives at each node."""
    match output:
        case "leaf":
            return range(tree.n_nodes)
        case "label":
            labels = of_one_type(tree.classes)
            return [labels[decision] for decision in tree.decisions.tolist()]
        case "probability":
            if (at := positive_class(tree, positive)) is None:
                raise RamitaError(
                    _(
                        "One expression gives one class's probability. Name it in {positive}: "
                        "{classes}.",
                        positive=option("positive"),
                        classes=listed(tree.classes, most=12),
                    )
                )
            return [float(share) for share in tree.probabilities[:, at]]
    assert_never(output)


def of_one_type(labels: Sequence[Label]) -> Sequence[Label]:
    """For a target with typed columns: labels that mix text and numbers are all given as text."""
    if len({(isinstance(label, str), isinstance(label, bool)) for label in labels}) > 1:
        return [str(label) for label in labels]
    return labels
