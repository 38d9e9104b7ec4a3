"""How text is laid out in a terminal."""

from ramita.report.terminal.layout import WIDTH, as_text, prose


def test_a_line_never_breaks_within_a_spanish_number():
    for figure in ("81,8\xa0%", "12\u202f345"):
        fitting = "x" * (WIDTH - len(figure) - 1)
        assert as_text(prose(fitting, figure)) == f"{fitting} {figure}"
        assert as_text(prose(f"{fitting}x", figure)) == f"{fitting}x\n{figure}"
