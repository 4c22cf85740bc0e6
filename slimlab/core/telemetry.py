"""Stops the libraries that report usage by default. Each reads its switch when it is imported."""

import os
import sys


def switch_off_telemetry() -> None:
    os.environ["NNCF_CI"] = "1"
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # OpenVINO has no switch, but uses a silent stub when this package cannot be imported.
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
