"""How many made copies of real photos the search for twins finds, among all the photos of their sets.

    python benchmarks/twins.py SET... [--photos 40]

Each copy is saved as a JPEG. It counts as found if the search names a twin, which keeps it out of scoring.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from slimlab.data.dataset import Sample
from slimlab.data.formats.detect import read_labels
from slimlab.data.photos import Photo
from slimlab.data.twins.search import TwinSearch

RNG = np.random.default_rng(1)


def cropped(image: Image.Image, share: float) -> Image.Image:
    width = round(share * image.width)
    height = round(share * image.height)
    left = int(RNG.integers(image.width - width + 1))
    top = int(RNG.integers(image.height - height + 1))
    return image.crop((left, top, left + width, top + height))


def hue_shifted(image: Image.Image, degrees: int) -> Image.Image:
    hue, saturation, value = image.convert("HSV").split()
    hue = hue.point(lambda level: (level + round(degrees * 256 / 360)) % 256)
    return Image.merge("HSV", (hue, saturation, value)).convert("RGB")


COPIES: dict[str, Callable[[Image.Image], Image.Image]] = {
    "mirrored and stretched": lambda image: image.transpose(Image.Transpose.FLIP_LEFT_RIGHT).resize(
        (400, 300)
    ),
    "turned by 90 degrees": lambda image: image.transpose(Image.Transpose.ROTATE_90),
    "turned by 15 degrees": lambda image: image.rotate(15, Image.Resampling.BILINEAR),
    "grey and darker": lambda image: image.convert("L").point(lambda level: level * 0.7).convert("RGB"),
    "hue shifted by 30 degrees": lambda image: hue_shifted(image, 30),
    "cropped to 80 %": lambda image: cropped(image, 0.8),
    "cropped to 60 %": lambda image: cropped(image, 0.6),
    "cropped to 40 %": lambda image: cropped(image, 0.4),
}


def saved_copy(original: Sample, kind: str, path: Path) -> Sample:
    """It has no labels, so that only its pixels can give it away."""
    COPIES[kind](Image.fromarray(original.picture.read())).save(path, quality=80)
    return Sample(Photo.open(path), np.zeros((0, 4), np.float32), np.zeros(0, np.int64), np.zeros(0, bool))


def found_in(source: Path, photos: int, folder: Path) -> dict[str, list[bool]]:
    _, labelled_set = read_labels(source)
    originals = [sample for samples in labelled_set.samples.values() for sample in samples]
    chosen = RNG.choice(len(originals), photos, replace=False).tolist()
    made = [(kind, row) for kind in COPIES for row in chosen]
    copies = [saved_copy(originals[row], kind, folder / f"{row} {kind}.jpg") for kind, row in made]

    search = TwinSearch([*originals, *copies])
    copy_rows = range(len(originals), len(originals) + len(copies))
    twins = search.twins_in(range(len(originals)), copy_rows)
    found: dict[str, list[bool]] = {kind: [] for kind in COPIES}
    for (kind, _), copy_row in zip(made, copy_rows, strict=True):
        found[kind].append(copy_row in twins)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--photos", type=int, default=40, help="that are copied, of each set")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        by_set = [found_in(source, arguments.photos, Path(folder)) for source in arguments.sets]
    print("copy", *(source.name for source in arguments.sets), sep=" | ")
    for kind in COPIES:
        print(kind, *(sum(found[kind]) for found in by_set), sep=" | ")


if __name__ == "__main__":
    main()
