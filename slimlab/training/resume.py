"""The file from which an interrupted training goes on."""

import io
import zipfile
from pathlib import Path
from typing import Any

import torch

from slimlab.core.files import replacing


def save_state(state: dict[str, Any], path: Path) -> None:
    """Replaces the file in one move. Python writes it, because torch does not report a full disk as such."""
    content = io.BytesIO()
    torch.save(state, content)
    with replacing(path) as scratch:
        scratch.write_bytes(content.getbuffer())


def load_state(path: Path, device: torch.device) -> dict[str, Any] | None:
    """None if it is missing or damaged. torch itself does not look at the checksums."""
    try:
        with zipfile.ZipFile(path) as archive:
            damaged_member = archive.testzip()
        if damaged_member:
            return None
        return torch.load(path, device, weights_only=True)
    except (OSError, RuntimeError, ValueError, zipfile.BadZipFile):
        return None
