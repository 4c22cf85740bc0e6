"""Opening a model to see that it is whole. Nothing here needs torch or runs the model."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from slimlab.core.errors import InputError
from slimlab.inference.model_files import CHECKPOINT_SUFFIX, NCNN, ONNX, OPENVINO, model_parts, model_suffixes

if TYPE_CHECKING:
    import onnx

_LFS_POINTER_START = b"version https://git-lfs.github.com/spec/"


def verified_files(path: Path) -> list[Path]:
    """All the files that make up the model. Raises if one is missing, cut off or something else."""
    suffix = path.suffix.lower()
    if suffix not in model_suffixes():
        raise InputError(f"{path}: not a model file, whose name ends in {' or '.join(model_suffixes())}")
    for part in model_parts(path):
        _check_present(part)
    verify = _VERIFIERS.get(suffix, _verify_by_loading)
    return verify(path)


def _check_present(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"{path}: is missing")
    with path.open("rb") as file:
        start = file.read(len(_LFS_POINTER_START))
    if not start:
        raise InputError(f"{path}: is empty")
    if start == _LFS_POINTER_START:
        raise InputError(f"{path}: is a Git LFS pointer, and not the model; fetch it with `git lfs pull`")


def _check_length(weights: Path, needed_bytes: int) -> None:
    size_bytes = weights.stat().st_size
    if size_bytes < needed_bytes:
        raise InputError(f"{weights}: is cut off: it has {size_bytes:,} of {needed_bytes:,} bytes")


def _verify_onnx(path: Path) -> list[Path]:
    """ONNX's own checker is not asked, because it refuses some files that runtimes load."""
    import onnx
    from google.protobuf.message import DecodeError

    from slimlab.inference.metadata import Metadata

    try:
        model = onnx.load(path, format="protobuf", load_external_data=False)
    except DecodeError:
        raise InputError(f"{path}: is cut off, or not an ONNX model") from None
    # The operator sets are stored after the graph, so a file that ends with its graph lacks them.
    if not model.graph.output or not model.opset_import:
        raise InputError(f"{path}: is cut off, or not an ONNX model")
    entries = {entry.key: entry.value for entry in model.metadata_props}
    is_ours = entries.get("format", "").isdigit() and "preprocessing" in entries
    if is_ours:
        Metadata.from_entries(entries, path)
    return [path, *_external_weights(model, path)]


def _external_weights(model: "onnx.ModelProto", path: Path) -> list[Path]:
    """Some exporters keep an ONNX model's weights in files beside it."""
    needed_bytes: dict[Path, int] = {}
    for tensor in _tensors(model.graph):
        if tensor.data_location != tensor.EXTERNAL:
            continue
        place = {entry.key: entry.value for entry in tensor.external_data}
        try:
            weights = path.parent / place["location"]
            end = int(place.get("offset", 0)) + int(place.get("length", 0))
        except (KeyError, ValueError):
            raise InputError(f"{path}: does not say where the weights '{tensor.name}' are") from None
        needed_bytes[weights] = max(end, needed_bytes.get(weights, 0))
    for weights, end in needed_bytes.items():
        _check_present(weights)
        _check_length(weights, end)
    return list(needed_bytes)


def _tensors(graph: "onnx.GraphProto") -> Iterator["onnx.TensorProto"]:
    yield from graph.initializer
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("t"):
                yield attribute.t
            if attribute.HasField("g"):
                yield from _tensors(attribute.g)


def _verify_openvino(path: Path) -> list[Path]:
    from defusedxml import ElementTree

    try:
        net = ElementTree.parse(path).getroot()
        constants = net.findall(".//layer[@type='Const']/data")
        ends = [int(data.attrib["offset"]) + int(data.attrib["size"]) for data in constants]
    except (ElementTree.ParseError, LookupError, ValueError):
        raise InputError(f"{path}: is cut off, or not an OpenVINO model") from None
    if net.tag != "net" or not ends:
        raise InputError(f"{path}: is not an OpenVINO model")
    _check_length(path.with_suffix(".bin"), max(ends))
    return model_parts(path)


def _verify_ncnn(path: Path) -> list[Path]:
    """Only ncnn knows how many bytes each kind of layer takes from the weights."""
    # ncnn would take a last line that has lost some of its settings.
    if not path.read_bytes().endswith(b"\n"):
        raise InputError(f"{path}: is cut off, or not an ncnn model")
    return _verify_by_loading(path)


def _verify_by_loading(path: Path) -> list[Path]:
    """Serves for any format that has no check of its own."""
    from slimlab.inference.runtimes import load_session

    load_session(path, threads=1)
    return model_parts(path)


def _verify_checkpoint(path: Path) -> list[Path]:
    from slimlab.checkpoint.header import read_header

    read_header(path)
    return [path]


_VERIFIERS: dict[str, Callable[[Path], list[Path]]] = {
    ONNX.suffix: _verify_onnx,
    OPENVINO.suffix: _verify_openvino,
    NCNN.suffix: _verify_ncnn,
    CHECKPOINT_SUFFIX: _verify_checkpoint,
}
