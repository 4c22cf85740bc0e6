"""Binary codes that differ in few bits, found by sorting (Charikar 2002). Time grows with their number."""

from typing import NamedTuple

import numpy as np

from slimlab.core.parallel import parallel_map

SORTS_PER_WORD = 8  # each starts at another byte
OFFSETS = -2, -1, 0, 1  # from where a query would stand among the sorted references
_CHUNK = 2**16  # queries at a time, which fit the CPU's cache
_ROW_BITS = np.uint64(32)


class Matches(NamedTuple):
    queries: np.ndarray  # rows
    references: np.ndarray
    distances: np.ndarray  # bits that differ


def hamming(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """The number of bits in which uint64 (..., words) codes differ."""
    counts = np.bitwise_count(ours ^ theirs)
    distances = counts[..., 0]
    for word in range(1, counts.shape[-1]):  # numpy is slow to sum over a short last axis
        distances = distances + counts[..., word]
    return distances


def near_codes(
    queries: np.ndarray,
    references: np.ndarray,
    max_distance: int,
    owners: tuple[np.ndarray, np.ndarray] | None = None,
) -> Matches:
    """Most pairs of uint64 (n, words) codes within `max_distance`, each once.

    A query that is near many references gets only some of them. `owners` has a number for each query and
    for each reference, and those with the same number are no pair.
    """
    if not len(queries) or not len(references):
        return Matches(*np.zeros((3, 0), int))

    def pairs_in_sort(number: int) -> np.ndarray:
        query_keys, query_rows = _sorted(queries, number)
        reference_keys, reference_rows = _sorted(references, number)
        sorted_references = references.take(reference_rows, axis=0)
        pairs = []
        for start in range(0, len(queries), _CHUNK):
            rows = query_rows[start : start + _CHUNK]
            codes = queries.take(rows, axis=0)
            places = np.searchsorted(reference_keys, query_keys[start : start + _CHUNK])
            for offset in OFFSETS:
                neighbours = (places + offset).clip(0, len(references) - 1)
                (near,) = np.nonzero(
                    hamming(codes, sorted_references.take(neighbours, axis=0)) <= max_distance
                )
                ours = rows[near].astype(np.int64)
                theirs = reference_rows[neighbours[near]]
                found = ours * len(references) + theirs
                pairs.append(found[owners[0][ours] != owners[1][theirs]] if owners else found)
        return np.concatenate(pairs)

    sorts = range(SORTS_PER_WORD * queries.shape[1])
    pairs = np.zeros(0, np.int64)
    for found in parallel_map(pairs_in_sort, sorts):
        pairs = np.sort(np.concatenate([pairs, found]))
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    query_rows, reference_rows = np.divmod(pairs, len(references))
    distances = hamming(queries[query_rows], references[reference_rows])
    return Matches(query_rows, reference_rows, distances.astype(int))


def _sorted(codes: np.ndarray, number: int) -> tuple[np.ndarray, np.ndarray]:
    """The keys of sort `number` in their order, and the row of each."""
    word, byte = divmod(number, SORTS_PER_WORD)
    shift = np.uint64(8 * byte)
    rotated = (codes[:, word] << shift) | (codes[:, word] >> (np.uint64(64) - shift))
    # A plain sort is several times faster than argsort, so the row rides in the key's lower half.
    keys = (rotated >> _ROW_BITS << _ROW_BITS) | np.arange(len(codes), dtype=np.uint64)
    keys.sort()
    return keys, keys.astype(np.uint32)
