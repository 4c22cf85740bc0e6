"""Copies of one photo, also when resized, saved again or brightened. Time grows in step with the count."""

from collections.abc import Sequence

import cv2
import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.parallel import parallel_map
from slimlab.data.dataset import Picture

SIDE = 24
MIN_CORRELATION = 0.95
# Two signatures at that correlation share a band's hash one time in five, so some band finds them.
BANDS, BAND_BITS = 32, 16
NEIGHBOURS = 3  # that each is compared with, among those of its hash
_CHUNK = 4096


def signatures(pictures: Sequence[Picture]) -> tuple[np.ndarray, dict[int, InputError]]:
    """int8 (n, SIDE * SIDE), and the error of each picture that cannot be decoded to its end."""
    table, errors = np.zeros((len(pictures), SIDE * SIDE), np.int8), {}

    def sign(rows: range) -> None:
        for row in rows:
            try:
                table[row] = _signature(pictures[row].read(2 * SIDE))
            except InputError as error:
                errors[row] = error

    list(
        parallel_map(
            sign, (range(len(pictures))[start : start + 32] for start in range(0, len(pictures), 32))
        )
    )
    return table, errors


def _signature(image: np.ndarray) -> np.ndarray:
    """Fine structure only: photos of one field all share their sky and their light."""
    small = cv2.resize(image, (SIDE, SIDE), interpolation=cv2.INTER_AREA).sum(axis=2, dtype=np.float32)
    detail = (small - cv2.blur(small, (3, 3))).ravel()
    return (detail * (127 / max(abs(detail).max(), 1))).round()


def similar_pairs(table: np.ndarray) -> list[tuple[int, int]]:
    """Enough pairs of rows to connect each set of copies. Blank and unread pictures have none."""
    (rows,) = np.nonzero(table.any(axis=1))
    if len(rows) < 2:
        return []
    planes = np.random.default_rng(0).standard_normal((table.shape[1], BANDS * BAND_BITS), np.float32)
    chunks = np.array_split(rows, 1 + len(rows) // _CHUNK)
    bits = np.vstack([np.packbits(table[chunk] @ planes > 0, axis=1) for chunk in chunks])
    pairs: set[tuple[int, int]] = set()
    hashes = bits.view(np.uint16)
    for band in range(BANDS):
        order = np.lexsort((hashes[:, band - 1], hashes[:, band]))
        for gap in range(1, NEIGHBOURS + 1):
            ours, theirs = order[:-gap], order[gap:]
            same = hashes[ours, band] == hashes[theirs, band]
            ours, theirs = ours[same], theirs[same]
            # The share of differing bits estimates the angle, and spares most of the exact comparisons.
            close = np.bitwise_count(hashes[ours] ^ hashes[theirs]).sum(axis=1) < 0.2 * BANDS * BAND_BITS
            pairs.update(map(tuple, np.sort(rows[np.column_stack([ours, theirs])[close]]).tolist()))
    return [
        pair
        for pair in sorted(pairs)
        if _correlation(*table[list(pair)].astype(np.float32)) >= MIN_CORRELATION
    ]


def _correlation(ours: np.ndarray, theirs: np.ndarray) -> float:
    return float(ours @ theirs / np.sqrt((ours @ ours) * (theirs @ theirs)))
