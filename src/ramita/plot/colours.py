"""The colours of pictures and pages. Each means one thing, and is never its only sign.

The hues are the classes. Violet is what the model does, and grey is what that is set against:
chance, a blanket answer, the training rows.
"""

INK = "#1f2933"
MUTED = "#5b6673"
RULE = "#cfd5dc"
FAINT = "#eef0f3"
PAPER = "#ffffff"
VIOLET = "#5b3fa8"
INTERVAL = "#eae6f4"

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE = "#0072b2", "#e69f00"
_HUES = (BLUE, ORANGE, "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#555555")
_DEEPEST_SHADE = 0.7


def class_colours(classes: int, positive: int | None) -> list[str]:
    """Of two classes, the positive one is orange wherever it comes."""
    if classes == 2 and positive == 0:
        return [ORANGE, BLUE]
    return [_class_colour(position) for position in range(classes)]


def _class_colour(position: int) -> str:
    """Past the palette's end its hues come round again: lighter, then darker, and so on."""
    turn, hue = divmod(position, len(_HUES))
    if turn == 0:
        return _HUES[hue]
    return blend(_HUES[hue], PAPER if turn % 2 else "#000000", 0.55 ** ((turn + 1) // 2))


def rate_shade(share: float, ground: str = PAPER) -> str:
    """From `ground` at 0 to the positive class's colour at 1, light enough to write on."""
    return blend(ORANGE, ground, _DEEPEST_SHADE * min(share, 1))


def tint(colour: str, strength: float) -> str:
    return blend(colour, PAPER, strength)


def blend(colour: str, other: str, share: float) -> str:
    """`share` of one `#rrggbb`, and the rest of the other."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(share * ours + (1 - share) * theirs) for ours, theirs in pairs).hex()
