"""What the best scores hold."""

from ramita.messages import Message, _
from ramita.metrics import Evaluation

_TOP_SHARE = 0.2


def gains_sentence(evaluation: Evaluation) -> Message | None:
    top = next((gain for gain in evaluation.gains if gain.share == _TOP_SHARE), None)
    if top is None:
        return None
    return _(
        "The top {share:.0%} of rows holds {captured:.0%} of the “{label}” rows (lift {lift:.1f}).",
        share=top.share,
        captured=top.captured,
        label=str(evaluation.positive),
        lift=top.lift,
    )
