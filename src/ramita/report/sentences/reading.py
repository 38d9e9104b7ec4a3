"""What is said about how a table was read."""

from ramita.messages import Message, _, quoted
from ramita.table import Source


def kind_name(kind: str) -> Message:
    return {"numeric": _("numbers"), "categorical": _("labels"), "date": _("dates")}[kind]


def source_facts(source: Source) -> list[str]:
    """How a file was read, as short phrases."""
    formats = {"csv": _("Text"), "arff": "ARFF", "parquet": "Parquet", "workbook": _("Workbook")}
    formats |= {"spss": "SPSS", "stata": "Stata", "sas": "SAS"}
    facts: list[str] = [formats[source.format]]
    if source.sheet is not None:
        facts.append(_("sheet “{sheet}”", sheet=source.sheet))
    if source.encoding:
        facts.append(source.encoding)
    if source.separator:
        separator = _("spaces") if source.separator.isspace() else quoted(source.separator)
        separator = _("tab") if source.separator == "\t" else separator
        facts.append(_("separator {separator}", separator=separator))
    if source.decimal:
        facts.append(_("decimal comma") if source.decimal == "," else _("decimal point"))
    if source.header_row is not None:
        row = source.header_row
        facts.append(_("names in row {row}", row=row) if row else _("no row of names"))
    return facts
