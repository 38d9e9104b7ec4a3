"""A tree, to be read or run elsewhere. Each function gives the file's contents.

The executable exports give what `predict` does, costs, thresholds and recall targets included.
SQL, Python and ONNX never change with the language.
"""

from typing import TYPE_CHECKING

from ramita.lazy import loader
from ramita.outline import to_outline as to_outline

if TYPE_CHECKING:
    from ramita.export.dot import to_dot as to_dot
    from ramita.export.excel import to_excel as to_excel
    from ramita.export.onnx import to_onnx as to_onnx
    from ramita.export.pictures import to_png as to_png
    from ramita.export.pictures import to_svg as to_svg
    from ramita.export.python import to_python as to_python
    from ramita.export.rules import to_rules as to_rules
    from ramita.export.sql import to_sql as to_sql
    from ramita.export.workbook import to_xlsx as to_xlsx

_HOMES = {
    "to_dot": "dot",
    "to_excel": "excel",
    "to_onnx": "onnx",
    "to_png": "pictures",
    "to_python": "python",
    "to_rules": "rules",
    "to_sql": "sql",
    "to_svg": "pictures",
    "to_xlsx": "workbook",
}
__all__ = [*_HOMES, "to_outline"]
__getattr__ = loader(__name__, _HOMES)
__dir__ = __all__.copy
