"""A tree, to be read or run elsewhere. Each function gives the file's contents.

The executable exports give what `predict` does, costs, thresholds and recall targets included.
SQL, Python and ONNX never change with the language.
"""

from ramita.export.dot import to_dot
from ramita.export.excel import to_excel
from ramita.export.onnx import to_onnx
from ramita.export.pictures import to_png, to_svg
from ramita.export.python import to_python
from ramita.export.rules import to_rules
from ramita.export.sql import to_sql
from ramita.export.workbook import to_xlsx
from ramita.outline import to_outline

__all__ = [
    "to_dot",
    "to_excel",
    "to_onnx",
    "to_outline",
    "to_png",
    "to_python",
    "to_rules",
    "to_sql",
    "to_svg",
    "to_xlsx",
]
