"""An ONNX graph, built one operator at a time."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

ML = "ai.onnx.ml"
_OPSETS = {"": 21, ML: 5}
_IR_VERSION = 10


class Graph:
    """Gives each value a name that no input has."""

    def __init__(self, inputs: Mapping[str, np.dtype[Any]]) -> None:
        self.inputs = inputs
        self.taken = set(inputs)
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.outputs: list[Any] = []

    def add(
        self, operator: str, *inputs: str | NDArray[Any], result: str = "", **attributes: Any
    ) -> str:
        from onnx.helper import make_node

        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = self._free(result or f"{operator}_{len(self.nodes)}")
        tensors = {k: _tensor(v) for k, v in attributes.items() if isinstance(v, np.ndarray)}
        # StringSplit must also give the number of pieces in each row.
        results = [result, self._free(f"{result}_sizes")] if operator == "StringSplit" else [result]
        self.nodes.append(make_node(operator, names, results, **{**attributes, **tensors}))
        return result

    def add_output(self, name: str, by_leaf: NDArray[Any], leaves: str) -> None:
        name = self.add("Gather", by_leaf, leaves, result=name)
        self.outputs.append(_port(name, by_leaf.dtype, *by_leaf.shape[1:]))

    def serialised(self, properties: dict[str, str]) -> bytes:
        from onnx import helper

        inputs = [_port(name, dtype) for name, dtype in self.inputs.items()]
        model = helper.make_model(
            helper.make_graph(self.nodes, "tree", inputs, self.outputs, self.constants),
            opset_imports=[helper.make_opsetid(*opset) for opset in _OPSETS.items()],
            ir_version=_IR_VERSION,
            producer_name="ramita",
        )
        helper.set_model_props(model, properties)
        return bytes(model.SerializeToString())

    def _constant(self, values: NDArray[Any]) -> str:
        self.constants.append(_tensor(values, self._free(f"constant_{len(self.constants)}")))
        return str(self.constants[-1].name)

    def _free(self, name: str) -> str:
        while name in self.taken:
            name += "_"
        self.taken.add(name)
        return name


def _tensor(values: NDArray[Any], name: str | None = None) -> Any:
    from onnx.numpy_helper import from_array

    return from_array(values, name)


def onnx_type(dtype: Any) -> int:
    from onnx.helper import np_dtype_to_tensor_dtype

    return int(np_dtype_to_tensor_dtype(np.dtype(dtype)))


def _port(name: str, dtype: Any, *width: int) -> Any:
    from onnx.helper import make_tensor_value_info

    return make_tensor_value_info(name, onnx_type(dtype), ["rows", *width])
