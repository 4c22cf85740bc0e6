"""Running a file in ncnn, on the CPU, in FP32 or FP16."""

import json
from collections.abc import Sequence
from pathlib import Path

import ncnn
import numpy as np

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.files import read_json
from slimlab.inference.metadata import Metadata
from slimlab.inference.model_files import model_parts

# As pnnx names them.
_INPUT_BLOB = "in0"
_OUTPUT_BLOBS = ("out0", "out1")


class NcnnSession:
    """A `.param` file, with its weights and its metadata beside it."""

    def __init__(self, path: Path, threads: int | None, keep_blobs: bool = False) -> None:
        """With `keep_blobs`, a layer's output stays in memory after the next layer has read it."""
        _, weights_file, metadata_file = model_parts(path)
        stored = dict(read_json(metadata_file))
        entries = {key: json.dumps(value) for key, value in stored.items()}
        self.metadata = Metadata.from_entries(entries, metadata_file)

        self._net = ncnn.Net()
        options = self._net.opt
        options.num_threads = threads or options.num_threads
        options.use_vulkan_compute = False
        options.use_bf16_storage = False
        # Left alone, an FP32 file silently runs in FP16 on Arm.
        is_fp16 = stored.get("dtype") == "fp16"
        options.use_fp16_packed = is_fp16
        options.use_fp16_storage = is_fp16
        options.use_fp16_arithmetic = is_fp16
        if self._net.load_param(str(path)) or self._net.load_model(str(weights_file)):
            raise InputError(f"{path}: ncnn cannot load it")
        options.lightmode = not keep_blobs

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        boxes, scores = self.blobs(images[0], _OUTPUT_BLOBS)
        return boxes[None], scores[None]

    def blobs(self, image: np.ndarray, names: Sequence[str]) -> list[np.ndarray]:
        """The tensors of these names, for one uint8 image (H, W, 3)."""
        height, width, _ = image.shape
        pixels = ncnn.Mat.from_pixels(image, ncnn.Mat.PixelType.PIXEL_RGB, width, height)
        blobs = []
        with self._net.create_extractor() as extractor:
            extractor.input(_INPUT_BLOB, pixels)
            for name in names:
                failed, blob = extractor.extract(name)
                if failed:
                    raise SlimlabError(f"ncnn could not compute '{name}'")
                blobs.append(np.array(blob))
        return blobs
