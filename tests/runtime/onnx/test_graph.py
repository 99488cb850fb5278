import numpy as np
import onnx
import pytest
import torch

from nsqa.errors import StorageError
from nsqa.runtime.onnx.graph import Graph
from nsqa.runtime.onnx.session import Session
from nsqa.runtime.onnx.tracing import traced


def export(module, x, folder, precision="int8", calibrated=False):
    graph = Graph({"x": x.numpy()}, {"x": {0: "batch", 1: "tokens"}}, precision, calibrated=calibrated)
    outputs = traced(graph, module)
    graph.end_stage(*outputs)
    graph.save(outputs, folder)


class Stack(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.ModuleList([torch.nn.Linear(64, 64), torch.nn.Linear(64, 8)])

    def forward(self, x):
        return self.layer[1](self.layer[0](x).relu())


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    torch.manual_seed(0)
    folder, module, x = tmp_path_factory.mktemp("onnx"), Stack(), torch.randn(5, 7, 64)
    for precision in ("int8", "fp32"):
        export(module, x[:2, :3], folder, precision)
    return folder, x.numpy(), module(x).detach().numpy()


@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-5), ("int8", 0.02)])
def test_the_export_agrees_with_torch_on_other_shapes(exported, precision, tolerance):
    folder, x, expected = exported
    np.testing.assert_allclose(
        Session(folder, precision=precision).run({"x": x})[0], expected, atol=tolerance
    )


def test_an_int8_row_does_not_depend_on_its_batch(exported):
    folder, x, _ = exported
    session = Session(folder)
    beside_outliers = session.run({"x": np.concatenate([x[:1], 1000 * x[1:], 0 * x])})[0]
    np.testing.assert_allclose(beside_outliers[:1], session.run({"x": x[:1]})[0], atol=1e-6)
    assert np.isfinite(beside_outliers).all()


def test_int8_sums_cannot_saturate_on_a_cpu_without_vnni(exported):
    tensors = onnx.load(exported[0] / "int8.onnx").graph.initializer
    weights = [onnx.numpy_helper.to_array(t) for t in tensors if t.data_type == onnx.TensorProto.INT8]
    assert len(weights) == 2
    assert all(2 * 255 * np.abs(weight.astype(int)).max() < 2**15 for weight in weights)


def test_a_damaged_export_says_what_to_delete(tmp_path):
    (tmp_path / "int8.onnx").write_bytes(b"half")
    with pytest.raises(StorageError, match="Delete that folder"):
        Session(tmp_path)


class Block(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.ModuleList([torch.nn.Linear(64, 256), torch.nn.Linear(256, 8)])

    def forward(self, x):
        return self.layer[1](torch.nn.functional.gelu(self.layer[0](x)))


def test_fixed_ranges_suit_uneven_channels_and_keep_a_row_apart_from_its_batch(tmp_path):
    torch.manual_seed(0)
    module, x = Block(), torch.randn(40, 20, 64) * torch.logspace(-1, 0.7, 64) + torch.randn(64) * 3
    export(module, x[:30], tmp_path, calibrated=True)
    session, unseen = Session(tmp_path), x[30:].numpy()
    [given], expected = session.run({"x": unseen}), module(x[30:]).detach().numpy()
    assert np.abs(given - expected).mean() < 0.02 * expected.std()
    [beside_outliers] = session.run({"x": np.concatenate([unseen[:1], 1000 * unseen[1:]])})
    np.testing.assert_allclose(beside_outliers[0], given[0], atol=1e-5)
    operators = [node.op_type for node in onnx.load(tmp_path / "int8.onnx").graph.node]
    assert (operators.count("ReduceMax"), operators.count("Abs")) == (1, 0)  # only the GELU's are by token
