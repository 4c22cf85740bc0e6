"""Decoded images, in memory up to a limit and in a temporary file beyond it."""

import os
import tempfile
import threading
import weakref
from collections.abc import Callable

import cv2
import numpy as np

MAX_MEMORY_BYTES = 2**25  # the system caches the file, so reading it is about as fast
_JPEG = cv2.IMWRITE_JPEG_QUALITY, 95, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444


class ImageCache:
    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(MAX_MEMORY_BYTES)  # noqa: SIM115 (closed with the cache)
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()

    def put(self, image: np.ndarray) -> Callable[[], np.ndarray]:
        """Returns the way to get the uint8 array back."""
        shape = image.shape
        size_bytes = image.nbytes
        with self._lock:
            start = self._file.seek(0, os.SEEK_END)
            self._file.write(image.tobytes())

        def get() -> np.ndarray:
            with self._lock:
                self._file.seek(start)
                return np.frombuffer(self._file.read(size_bytes), np.uint8).reshape(shape)

        return get

    def put_as_jpeg(self, image: np.ndarray) -> Callable[[], np.ndarray]:
        """In a sixth of the space, and not quite exact."""
        _, encoded = cv2.imencode(".jpg", image, _JPEG)
        get = self.put(encoded)
        return lambda: cv2.imdecode(get(), cv2.IMREAD_COLOR)
