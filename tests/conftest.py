import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

import slimlab
from slimlab.data.resized import ResizedDataset
from slimlab.data.sources import open_dataset
from tests.gating.small_models import onnx_of_size
from tests.helpers import put, write_yolo

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")

RECIPE = """
model: {name: yolov4-tiny, width: 0.25}
data: patches
image_size: 64
latency: {rounds: 2, runs: 2}
training: {epochs: 60}
variants:
  baseline:
  slim0.5:
    then: [{sparsify: {share: 0.5, epochs: 30}}, {prune: {ratio: 0.5, align: 8}}, {finetune: {epochs: 20}}]
finish: [fuse, export, {quantize: {dtype: fp16}}, quantize]
"""


@pytest.fixture(scope="session")
def patches(tmp_path_factory):
    """A small YOLO set. Tests that change a set write their own."""
    return write_yolo(tmp_path_factory.mktemp("project") / "patches")


@pytest.fixture(scope="session")
def images(patches):
    """Training and validation images at 64 px."""
    data = ResizedDataset(open_dataset(patches))
    return data.get("train", 64), data.get("val", 64)


@pytest.fixture(scope="session")
def recipe(patches):
    return put(patches.parent / "small.yaml", RECIPE)


@pytest.fixture(scope="session")
def results(recipe):
    """A whole run whose models have learned their task."""
    return slimlab.run(recipe, workdir=recipe.parent)


@pytest.fixture(scope="session")
def real_data():
    if "SLIMLAB_TEST_DATA" not in os.environ:
        pytest.skip("SLIMLAB_TEST_DATA does not name a folder of real photo sets")
    return Path(os.environ["SLIMLAB_TEST_DATA"])


@pytest.fixture
def write_results(tmp_path):
    """Writes a results file, and a model file for each row of (variant, dtype, size, ap50, latency).

    A file has the size of its row, if that is at least 100 bytes. Validation AP50 equals test AP50.
    """

    def write(rows, **more):
        content = {"format": 1, "rows": []} | more
        for index, (variant, dtype, size, ap50, latency_ms) in enumerate(rows):
            (tmp_path / f"{index}.onnx").write_bytes(onnx_of_size(size))
            cost = {"params": 10 * size, "macs": 100 * size, "flops": 200 * size, "size_bytes": size}
            accuracy = {"ap50": ap50, "ap": ap50 / 2, "ap_small": None, "val_ap50": ap50}
            names = {"variant": variant, "dtype": dtype, "runtime": "onnxruntime", "file": f"../{index}.onnx"}
            content["rows"].append(names | cost | accuracy | {"latency_ms": latency_ms})
        return put(tmp_path / "run" / "results.json", json.dumps(content))

    return write
