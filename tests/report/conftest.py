import json

import pytest

from tests.helpers import put


@pytest.fixture
def write_results(tmp_path):
    """Writes a results file, and a model file for each row of (variant, dtype, size, ap50, latency)."""

    def write(rows, **more):
        content = {"format": 1, "rows": []} | more
        for index, (variant, dtype, size, ap50, latency_ms) in enumerate(rows):
            put(tmp_path / f"{index}.onnx", "x" * size)
            cost = {"params": 10 * size, "macs": 100 * size, "flops": 200 * size, "size_bytes": size}
            accuracy = {"ap50": ap50, "ap": ap50 / 2, "ap_small": None}
            names = {"variant": variant, "dtype": dtype, "runtime": "onnxruntime", "file": f"../{index}.onnx"}
            content["rows"].append(names | cost | accuracy | {"latency_ms": latency_ms})
        return put(tmp_path / "run" / "results.json", json.dumps(content))

    return write
