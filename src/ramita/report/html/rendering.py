"""Filling the templates. Every value is escaped, and said in the current language."""

from functools import cache
from importlib import resources

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ramita.messages import Message, _, current_language, ngettext, number
from ramita.messages.escaping import legible
from ramita.metrics import figure_text, interval_heading, interval_text, metric_name
from ramita.plot.svg import as_svg
from ramita.report.sentences.provenance import OUTLINE_FILE, command_for


def render(template: str, **values: object) -> str:
    return report_environment().get_template(template).render(lang=current_language(), **values)


@cache
def report_environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_said,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "_": _,
        "ngettext": ngettext,
        "number": number,
        "metric_name": metric_name,
        "figure_text": figure_text,
        "interval_heading": interval_heading,
        "interval_text": interval_text,
        "command_for": command_for,
        "outline_file": OUTLINE_FILE,
        "static": _static,
    }
    environment.filters["percent"] = lambda share: f"{100 * share:.1f}%"  # For CSS, not for people.
    environment.filters["svg"] = lambda scene: Markup(as_svg(scene))
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment


def _said(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return legible(value.again() if isinstance(value, Message) else value)


def _static(name: str) -> Markup:
    return Markup((resources.files(__package__) / "static" / name).read_text(encoding="utf-8"))
