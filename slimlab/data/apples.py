"""The reference set, prepared from its public source: AppleBBCH81 (Kodors et al. 2024, CC BY 4.0)."""

import hashlib
import re
import shutil
import tempfile
import urllib.request
import zipfile
from collections import Counter
from http.client import HTTPException
from pathlib import Path

import cv2
import numpy as np

from slimlab.core.errors import SlimlabError
from slimlab.core.progress import Progress

COMMIT = "982445d15077"
URL = f"https://github.com/ai-agriculture-circuits-and-systems/AppleBBCH81/archive/{COMMIT}.zip"
IMAGES = {"train": 581, "val": 175, "test": 208}
SIDE = 416
JPEG_QUALITY = 78
_TILE = re.compile(r"(?:^|/)(?P<stem>DSC_\d+_(?P<tree>[0-9a-z]+)_(?P<number>\d+))\.(?P<suffix>jpg|txt)$")
_CREDIT = f"""AppleBBCH81, CC BY 4.0.
Kodors, Zarembo, Lācis, Litavniece, Apeināns, Sondors and Pacejs (2024), doi 10.3390/drones8120734.
Source: {URL}
Changes: only the even-numbered tiles, scaled to {SIDE} px, and split by tree.
"""


def split_of_tree(tree: str) -> str:
    """The source's own split puts overlapping tiles on both sides."""
    lot = int(hashlib.sha1(tree.encode()).hexdigest(), 16) % 20
    if lot < 5:
        return "test"
    return "val" if lot < 8 else "train"


def get_apples(folder: Path, url: str, progress: Progress) -> None:
    """Downloads the archive at `url`, and writes the set into the empty `folder`."""
    with tempfile.TemporaryFile(dir=folder) as download:
        progress.begin("downloading")
        try:
            with urllib.request.urlopen(url, timeout=60) as response:
                shutil.copyfileobj(response, download)
            progress.end(f"{download.tell() / 1e6:.0f} MB")
            counts = _prepare(zipfile.ZipFile(download), folder)
        except (OSError, ValueError, HTTPException, zipfile.BadZipFile, cv2.error) as error:
            raise SlimlabError(f"{url}: could not get the set: {error}") from None
    if counts != IMAGES:
        raise SlimlabError(f"{url}: gives {dict(counts)} images, but the reference set has {IMAGES}")
    splits = "".join(f"{split}: images/{split}\n" for split in IMAGES)
    (folder / "data.yaml").write_text(f"{splits}names:\n  0: apple\n")
    (folder / "CREDIT.md").write_text(_CREDIT, "utf-8")


def _prepare(archive: zipfile.ZipFile, folder: Path) -> Counter[str]:
    """Target names are made of the pattern's parts alone, so no entry can lead out of `folder`."""
    counts: Counter[str] = Counter()
    for name in sorted(archive.namelist()):
        tile = _TILE.search(name)
        if not tile or int(tile["number"]) % 2 == 1:
            continue
        split = split_of_tree(tile["tree"])
        is_image = tile["suffix"] == "jpg"
        target = folder / ("images" if is_image else "labels") / split / f"{tile['stem']}.{tile['suffix']}"
        if target.exists():  # the archive may hold a tile in two folders
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        content = archive.read(name)
        if is_image:
            content = _scaled_jpeg(content)
            counts[split] += 1
        target.write_bytes(content)
    return counts


def _scaled_jpeg(content: bytes) -> bytes:
    image = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
    small = cv2.resize(image, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    _, encoded = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])
    return encoded.tobytes()
