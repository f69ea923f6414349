"""Writes the trained stages as a pack: five ONNX graphs and a manifest."""

import json
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

import detail_model
import shape_model
from flow import TIME_SHIFT, velocity
from layers import fold, halve, unfold

# Tensors with a row for each occupied voxel, whose number differs from object to object.
SPARSE = {"detail-condition": ["rows", "condition"], "detail-flow": ["x", "condition", "neighbours", "velocity"]}


class Graph(nn.Module):
    def __init__(self, owner: nn.Module, function: Callable[..., object]) -> None:
        super().__init__()
        self.owner = owner
        self.function = function

    def forward(self, *inputs: Tensor) -> object:
        return self.function(*inputs)


def with_half_weights(model: onnx.ModelProto) -> onnx.ModelProto:
    """Halves the download. The runtime folds the casts away on loading, and computes in float32."""
    for weight in model.graph.initializer:
        values, name = numpy_helper.to_array(weight), weight.name
        if values.dtype == np.float32 and values.size > 1024:
            weight.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            model.graph.node.insert(0, helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT))
    return model


def export(checkpoints: Path, out: Path) -> None:
    shape, detail = shape_model.ShapeModel(), detail_model.DetailModel()
    shape.load_state_dict(torch.load(checkpoints / "shape.pt")["weights"])
    detail.load_state_dict(torch.load(checkpoints / "detail.pt")["weights"])

    def write(name: str, function: Callable[..., object], inputs: dict[str, Tensor], outputs: list[str]) -> None:
        data = BytesIO()
        torch.onnx.export(
            Graph(nn.ModuleList([shape, detail]), function).eval(),
            tuple(inputs.values()),
            data,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={tensor: {0: f"{tensor}_rows"} for tensor in SPARSE.get(name, [])},
            opset_version=17,
            dynamo=False,
        )
        onnx.save(with_half_weights(onnx.load_from_string(data.getvalue())), out / f"{name}.onnx")

    def shape_condition(evidence: Tensor, grid: Tensor) -> tuple[Tensor, Tensor]:
        condition, _ = shape.encoder(halve(evidence), grid)
        return condition, unfold(condition[..., :8])

    def shape_flow(x: Tensor, t: Tensor, condition: Tensor) -> Tensor:
        x = x.reshape(1, 16, 16, 16, 8)
        return velocity(shape.denoiser(x, t, condition), x, t).reshape(-1, 8)

    def shape_decoder(x: Tensor, colors: Tensor) -> tuple[Tensor, Tensor]:
        coarse = unfold(x.reshape(1, 16, 16, 16, 8)).clamp(-1, 1)
        return coarse, shape_model.occupied_voxels(coarse, colors[..., 3:])

    def detail_condition(evidence: Tensor, colors: Tensor, coarse: Tensor, rows: Tensor) -> Tensor:
        condition = detail.encoder(fold(evidence), detail_model.first_guess(coarse, colors), colors[..., 3:])
        return condition.reshape(32**3, -1).index_select(0, rows)

    def detail_flow(x: Tensor, t: Tensor, condition: Tensor, neighbours: Tensor) -> Tensor:
        return velocity(detail.denoiser(x, t, condition, neighbours), x, t)

    evidence, colors, coarse = torch.rand(1, 64, 64, 64, 4), torch.rand(1, 32, 32, 32, 4), torch.rand(1, 32, 32, 32, 1)
    latent, t, rows = torch.rand(16**3, 8), torch.rand(1), torch.arange(5, dtype=torch.int32)
    dense = torch.rand(1, 16, 16, 16, 8 + shape_model.FEATURES)
    fine, sparse = torch.rand(5, detail_model.CHANNELS), torch.rand(5, detail_model.CHANNELS + detail_model.FEATURES)
    out.mkdir(parents=True, exist_ok=True)
    write("shape-condition", shape_condition, {"evidence": evidence, "grid": torch.rand(4)}, ["condition", "estimate"])
    write("shape-flow", shape_flow, {"x": latent, "t": t, "condition": dense}, ["velocity"])
    write("shape-decoder", shape_decoder, {"x": latent, "colors": colors}, ["coarse", "occupied"])
    inputs = {"evidence": evidence, "colors": colors, "coarse": coarse, "rows": rows}
    write("detail-condition", detail_condition, inputs, ["condition"])
    write(
        "detail-flow", detail_flow, {"x": fine, "t": t, "condition": sparse, "neighbours": rows.repeat(6)}, ["velocity"]
    )
    manifest = {"version": 1, "kind": "built-in", "name": "Roomwright built-in", "timeShift": TIME_SHIFT}
    (out / "pack.json").write_text(json.dumps(manifest, indent=2) + "\n")
