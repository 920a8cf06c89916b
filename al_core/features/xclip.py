"""X-CLIP (Ni et al., 2022) as OpenVINO graphs, built from its published weights without PyTorch."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from al_core.features.embedder import Pictures, Vectors

# Importing OpenVINO reports to Intel's analytics unless this package is missing; then it uses a stub.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
import openvino as ov  # noqa: E402
import openvino.opset13 as op  # noqa: E402

Weights = Callable[[str], NDArray[Any]]
"""Gives a tensor by its name in the checkpoint."""
Node = Any

SIDE = 192
"""Pixels a side of the pictures that are embedded, or as many whole patches as fit."""
_WINDOW = 8  # frames that exchange messages, as in the model's training
_HEAD = 64
_MEAN = np.array([123.675, 116.28, 103.53], np.float32)
_DEVIATION = np.array([58.395, 57.12, 57.375], np.float32)


def _floats(values: Any) -> Node:
    return op.constant(np.ascontiguousarray(values, np.float32))


def _ints(*values: int) -> Node:
    return op.constant(np.array(values, np.int64))


def _tokens(x: Node, count: int) -> Node:
    return op.slice(x, _ints(0), _ints(count), _ints(1), _ints(1))


class _Layers:
    """The parts of a CLIP transformer. With `quantise`, matrices are held and multiplied in 8 bits."""

    def __init__(self, weights: Weights, quantise: bool) -> None:
        self._weights, self._quantise = weights, quantise

    def linear(self, x: Node, name: str) -> Node:
        matrix = self._weights(f"{name}.weight")
        if self._quantise:
            scale = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-12) / 127
            levels = op.convert(op.constant((np.round(matrix / scale) + 128).astype(np.uint8)), "f32")
            zero = op.convert(op.constant(np.full(scale.shape, 128, np.uint8)), "f32")
            node = op.multiply(op.subtract(levels, zero), _floats(scale))
        else:
            node = _floats(matrix)
        return op.add(op.matmul(x, node, False, True), _floats(self._weights(f"{name}.bias")))

    def norm(self, x: Node, name: str) -> Node:
        unit = op.mvn(x, _ints(-1), True, 1e-5, "inside_sqrt")
        scaled = op.multiply(unit, _floats(self._weights(f"{name}.weight")))
        return op.add(scaled, _floats(self._weights(f"{name}.bias")))

    def attention(self, queries: Node, x: Node, name: str, mask: Node = None, causal: bool = False) -> Node:
        width = len(self._weights(f"{name}.q_proj.bias"))

        def heads(source: Node, part: str) -> Node:
            split = op.reshape(
                self.linear(source, f"{name}.{part}"), _ints(0, 0, width // _HEAD, _HEAD), True
            )
            return op.transpose(split, _ints(0, 2, 1, 3))

        mixed = op.scaled_dot_product_attention(
            heads(queries, "q_proj"), heads(x, "k_proj"), heads(x, "v_proj"), mask, causal=causal
        )
        joined = op.reshape(op.transpose(mixed, _ints(0, 2, 1, 3)), _ints(0, 0, width), True)
        return self.linear(joined, f"{name}.out_proj")

    def feed_forward(self, x: Node, layer: str) -> Node:
        hidden = self.linear(self.norm(x, f"{layer}.layer_norm2"), f"{layer}.mlp.fc1")
        quick_gelu = op.swish(hidden, op.constant(np.float32(1.702)))
        return op.add(x, self.linear(quick_gelu, f"{layer}.mlp.fc2"))


def _multiplies_bytes() -> bool:
    """Without VNNI, 8 bits are slower than 32. Held to older instructions, OpenVINO returns nothing in 8."""
    from llvmlite import binding

    if os.environ.keys() & {"ONEDNN_MAX_CPU_ISA", "DNNL_MAX_CPU_ISA"}:
        return False
    features = binding.get_host_cpu_features()
    return bool(features.get("avx512vnni") or features.get("avxvnni"))


def _compile(output: Node, parameters: list[Node], streams: int = 1) -> Any:
    settings = {
        "INFERENCE_NUM_THREADS": streams,
        "NUM_STREAMS": streams,
        "INFERENCE_PRECISION_HINT": "f32",
        "DYNAMIC_QUANTIZATION_GROUP_SIZE": 64,
        "ENABLE_CPU_PINNING": False,
    }
    return ov.Core().compile_model(ov.Model([output], parameters), "CPU", settings)


class FrameEncoder:
    """An `Embedder`. Up to `threads` callers run at once, on a core each."""

    samples = 1

    def __init__(self, weights: Weights, layers: int, threads: int = 1) -> None:
        net = _Layers(weights, quantise=_multiplies_bytes())
        kernel = weights("vision_model.embeddings.patch_embedding.weight")
        self._patch = kernel.shape[-1]
        grid = SIDE // self._patch
        self.side = grid * self._patch
        places = weights("vision_model.embeddings.position_embedding.weight")
        trained = round((len(places) - 1) ** 0.5)
        resized = [
            cv2.resize(plane, (grid, grid), interpolation=cv2.INTER_CUBIC).ravel()
            for plane in places[1:].T.reshape(-1, trained, trained)
        ]
        summary = places[0] + weights("vision_model.embeddings.class_embedding")

        patches = op.parameter([-1, grid * grid, kernel[0].size], np.float32)
        x = op.matmul(patches, _floats(kernel.transpose(0, 2, 3, 1).reshape(len(kernel), -1)), False, True)
        x = op.pad(x, _ints(0, 1, 0), _ints(0, 0, 0), "constant")
        x = net.norm(
            op.add(x, _floats(np.vstack([summary, np.transpose(resized)]))), "vision_model.pre_layernorm"
        )
        unheard = op.parameter([1, 1, -1, -1], np.float32)  # -inf where a picture does not hear another
        for index in range(layers):
            layer = f"vision_model.encoder.layers.{index}"
            message = op.transpose(net.linear(_tokens(x, 1), f"{layer}.message_fc"), _ints(1, 0, 2))
            normed = net.norm(message, f"{layer}.message_ln")
            message = op.add(message, net.attention(normed, normed, f"{layer}.message_attn", unheard))
            normed = net.norm(
                op.concat([x, op.transpose(message, _ints(1, 0, 2))], 1), f"{layer}.layer_norm1"
            )
            kept = 1 if index == layers - 1 else grid * grid + 1  # only the summary token is read at the end
            x = op.add(_tokens(x, kept), net.attention(_tokens(normed, kept), normed, f"{layer}.self_attn"))
            x = net.feed_forward(x, layer)
        self._model = _compile(net.norm(x, "vision_model.post_layernorm"), [patches, unheard], threads)
        self._local = threading.local()

    def embed(self, pictures: Pictures) -> Vectors:
        return self._run(pictures, unheard=0)

    def embed_apart(self, pictures: Pictures) -> Vectors:
        return self._run(pictures, unheard=-1e4)

    def _run(self, pictures: Pictures, unheard: float) -> Vectors:
        if not hasattr(self._local, "request"):
            self._local.request = self._model.create_infer_request()
        grid, patch = SIDE // self._patch, self._patch
        parts = []
        for window in np.array_split(pictures, -(-len(pictures) // _WINDOW)):
            tiles = window.reshape(-1, grid, patch, grid, patch, 3).transpose(0, 1, 3, 2, 4, 5)
            pixels = (tiles.reshape(len(window), grid * grid, -1, 3) - _MEAN) / _DEVIATION
            mask = unheard * (1 - np.eye(len(window), dtype=np.float32))
            inputs = [pixels.reshape(len(window), grid * grid, -1), mask[None, None]]
            parts.append(self._local.request.infer(inputs)[0][:, 0])
        return np.concatenate(parts)


def phrase_direction(weights: Weights, layers: int, tokens: Sequence[int]) -> NDArray[np.float32]:
    """The direction in which `FrameEncoder`'s vectors lie if they match a phrase."""
    places = weights("text_model.embeddings.position_embedding.weight")
    ids = [*tokens[:-1][: len(places) - 1], tokens[-1]]
    words = weights("text_model.embeddings.token_embedding.weight")[ids] + places[: len(ids)]
    net = _Layers(weights, quantise=False)
    x = start = op.parameter([1, *words.shape], np.float32)
    for index in range(layers):
        layer = f"text_model.encoder.layers.{index}"
        normed = net.norm(x, f"{layer}.layer_norm1")
        x = net.feed_forward(
            op.add(x, net.attention(normed, normed, f"{layer}.self_attn", causal=True)), layer
        )
    last = _compile(net.norm(x, "text_model.final_layer_norm"), [start])(words[None])[0][0, -1]
    direction = weights("text_projection.weight") @ last @ weights("visual_projection.weight")
    return np.asarray(direction / np.linalg.norm(direction), np.float32)
