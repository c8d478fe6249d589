"""One transformer layer as an ONNX Runtime graph, built from its weights so that PyTorch is not needed."""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnx.numpy_helper
import onnx.parser
import onnxruntime
from numpy.typing import NDArray

from vetra.estimation.embedding import Floats
from vetra.estimation.neural.checkpoint import Weights

# `wanted` is the tokens whose output is needed: all of `states`, or only each text's first.
_GRAPH = """
<ir_version: 10, opset_import: ["": 20, "com.microsoft": 1]>
layer (float[texts, some, {width}] wanted, float[texts, tokens, {width}] states)
    => (float[texts, some, {width}] output)
{{
    {query}
    {key_and_value}
    heard = com.microsoft.MultiHeadAttention<num_heads = {heads}>(query, key, value)
    {mixed}
    first_sum = Add(mixed, wanted)
    attended = LayerNormalization<epsilon = {epsilon:e}>(first_sum, attended_weight, attended_bias)
    {widened}
    activated = Gelu(widened)
    {narrowed}
    second_sum = Add(narrowed, attended)
    output = LayerNormalization<epsilon = {epsilon:e}>(second_sum, output_weight, output_bias)
}}
"""
_EXACT_PRODUCT = """
    {y}_product = MatMul({x}, {y}_weight)
    {y} = Add({y}_product, {y}_bias)
"""
# A few tokens have huge activations. One scale for a whole batch, as in plain dynamic quantisation, rounds
# the others away; a scale for each token does not, and makes a text's result independent of its batch.
_ROUNDING = """
    {x}_sizes = Abs({x})
    {x}_peak = ReduceMax({x}_sizes, last_axis)
    {x}_step = Div({x}_peak, largest_byte)
    {x}_steps = Div({x}, {x}_step)
    {x}_bytes = QuantizeLinear({x}_steps, one, zero_byte)
"""
_ROUNDED_PRODUCT = """
    {y}_steps_product = com.microsoft.MatMulIntegerToFloat({x}_bytes, {y}_weight, one, {y}_scale, zero_byte)
    {y}_product = Mul({y}_steps_product, {x}_step)
    {y} = Add({y}_product, {y}_bias)
"""
# Processors without VNNI add pairs of products in 16 bits, which weights beyond this would overflow.
_LARGEST_WEIGHT = 64

Constants = dict[str, NDArray[Any]]
Arithmetic = Callable[[str, dict[str, Floats]], tuple[str, Constants]]
"""Takes an input's name and the matrices to multiply it by, and gives the graph's lines and constants."""


def exact(given: str, matrices: dict[str, Floats]) -> tuple[str, Constants]:
    lines = "".join(_EXACT_PRODUCT.format(x=given, y=name) for name in matrices)
    return lines, {f"{name}_weight": matrix for name, matrix in matrices.items()}


def eight_bit(given: str, matrices: dict[str, Floats]) -> tuple[str, Constants]:
    lines = _ROUNDING.format(x=given) + "".join(_ROUNDED_PRODUCT.format(x=given, y=name) for name in matrices)
    constants: Constants = {
        "last_axis": np.array([-1], np.int64),
        "largest_byte": np.array(127, np.float32),
        "one": np.array(1, np.float32),
        "zero_byte": np.array(128, np.uint8),
    }
    for name, matrix in matrices.items():
        scale = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / _LARGEST_WEIGHT
        constants |= {f"{name}_scale": scale, f"{name}_weight": np.rint(matrix / scale).astype(np.int8)}
    return lines, constants


class Layer:
    def __init__(self, parts: dict[str, Weights], heads: int, epsilon: float, arithmetic: Arithmetic) -> None:
        constants: Constants = {f"{name}_bias": part.bias for name, part in parts.items()}
        constants |= {f"{name}_weight": parts[name].weight for name in ("attended", "output")}

        def products(given: str, *names: str) -> str:
            lines, needed = arithmetic(given, {name: parts[name].weight.T for name in names})
            constants.update(needed)
            return lines

        model = onnx.parser.parse_model(
            _GRAPH.format(
                width=len(parts["output"].bias),
                heads=heads,
                epsilon=epsilon,
                query=products("wanted", "query"),
                key_and_value=products("states", "key", "value"),
                mixed=products("heard", "mixed"),
                widened=products("attended", "widened"),
                narrowed=products("activated", "narrowed"),
            )
        )
        model.graph.initializer.extend(
            onnx.numpy_helper.from_array(array, name) for name, array in constants.items()
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the encoder gives each core a batch of its own
        options.enable_cpu_mem_arena = False  # or every layer would keep its largest batch's memory
        self._session = onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, wanted: Floats, states: Floats) -> Floats:
        output: Floats = self._session.run(None, {"wanted": wanted, "states": states})[0]
        return output
