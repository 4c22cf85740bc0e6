"""The twins within a set: by equal files, by names, and by content."""

from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np

from slimlab.core.parallel import map_in_chunks
from slimlab.data.dataset import Sample
from slimlab.data.twins.comparison import MAX_SKETCH_DISTANCE, are_twins
from slimlab.data.twins.index import FeatureIndex
from slimlab.data.twins.names import consecutive_pairs, named_groups, numbered_order, roboflow_sources

Pair = tuple[int, int]
MIN_LINKED_FRAMES = 0.8  # of neighbours by name that are twins, for the names to give a video's order
GROUPING_ROUNDS = 3  # in each, a photo is compared with its best candidate outside its group


class TwinSearch:
    """Photos go by their row in `samples`."""

    def __init__(self, samples: Sequence[Sample], group_pattern: str | None = None) -> None:
        names = [sample.picture.name for sample in samples]
        self._names = names
        self.index = FeatureIndex(samples)
        self.digests = map_in_chunks(lambda sample: sample.picture.digest(), samples)
        self.named_groups = named_groups(names, group_pattern)
        self._keys: list[Sequence[Hashable]] = [self.digests, roboflow_sources(names), self.named_groups]
        self._frames = self._consecutive_frames(names)
        self._verdicts: dict[Pair, bool] = {}

    def twins_in(self, references: Sequence[int], rows: Sequence[int]) -> dict[int, int]:
        """Those of `rows` that have a twin among `references`, each with one such twin."""
        twins: dict[int, int] = {}
        for row, reference in self._equal_keys(rows, references):
            twins.setdefault(row, reference)
        candidates = self._candidates([row for row in rows if row not in twins], references)

        def first_twin(row: int) -> int | None:
            return next((other for other in candidates[row] if self._are_twins((row, other))), None)

        for row, twin in zip(candidates, map_in_chunks(first_twin, list(candidates)), strict=True):
            if twin is not None:
                twins[row] = twin
        return twins

    def links(self, rows: Sequence[int]) -> list[Pair]:
        """Enough pairs of twins among `rows` to connect each group of them."""
        links = self._equal_keys(rows, rows)
        candidates = {row: iter(others) for row, others in self._candidates(rows, rows).items()}
        for _ in range(GROUPING_ROUNDS):
            group_of = components(len(self.digests), links)
            pairs = set()
            for row, others in candidates.items():
                other = next((other for other in others if group_of[other] != group_of[row]), None)
                if other is not None:
                    pairs.add((min(row, other), max(row, other)))
            links += self._confirmed(sorted(pairs))
        return links

    def end_to_end(self, rows: Sequence[int], links: Sequence[Pair]) -> list[int]:
        """The `rows` of one group of `links` from one end to the other, as the frames of a video come."""
        from scipy.sparse.csgraph import shortest_path

        by_number = numbered_order([self._names[row] for row in rows])
        if len(by_number) == len(rows):
            frames = [rows[place] for place in by_number]
            if len(self._confirmed(list(pairwise(frames)))) >= MIN_LINKED_FRAMES * (len(frames) - 1):
                return frames

        # The few links that connect a group can skip frames and double back. All near twins together do not.
        candidates = self._candidates(rows, rows)
        pairs = [(row, other) for row, others in candidates.items() for other in others]
        graph = _graph(len(self.digests), [*links, *self._confirmed(pairs)])

        def steps_from(row: int) -> np.ndarray:
            return shortest_path(graph, directed=False, unweighted=True, indices=row)

        by_content = sorted(rows, key=self.digests.__getitem__)
        from_anywhere = steps_from(by_content[0])
        from_start = steps_from(max(by_content, key=from_anywhere.__getitem__))
        from_end = steps_from(max(by_content, key=from_start.__getitem__))
        return sorted(by_content, key=lambda row: from_start[row] - from_end[row])

    def _confirmed(self, pairs: list[Pair]) -> list[Pair]:
        verdicts = map_in_chunks(self._are_twins, pairs)
        return [pair for pair, is_twin in zip(pairs, verdicts, strict=True) if is_twin]

    def _equal_keys(self, rows: Sequence[int], references: Sequence[int]) -> list[Pair]:
        pairs = []
        for keys in self._keys:
            holders = {keys[reference]: reference for reference in references if keys[reference] is not None}
            pairs += [(row, holders[keys[row]]) for row in rows if keys[row] in holders]
        return pairs

    def _candidates(self, rows: Sequence[int], references: Sequence[int]) -> dict[int, list[int]]:
        # In the order of their content, so that renaming files changes nothing.
        by_content = [sorted(part, key=self.digests.__getitem__) for part in (rows, references)]
        candidates = self.index.candidates(*by_content)
        asked = set(rows)
        offered = set(references)
        for row, other in sorted(self._frames):
            if row in asked and other in offered:
                candidates.setdefault(row, []).insert(0, other)
        return candidates

    def _consecutive_frames(self, names: Sequence[str]) -> set[Pair]:
        """Neighbours by name that look alike as a whole, both ways round."""
        pairs = np.array(consecutive_pairs(names), int).reshape(-1, 2)
        first, second = self.index.sketches[pairs.T, 0, 0]
        alike = pairs[np.bitwise_count(first ^ second) <= MAX_SKETCH_DISTANCE]
        return {(row, other) for row, other in np.vstack([alike, alike[:, ::-1]]).tolist()}

    def _are_twins(self, pair: Pair) -> bool:
        first, second = sorted(pair, key=self.digests.__getitem__)
        if (first, second) not in self._verdicts:
            features = self.index.features(first), self.index.features(second)
            self._verdicts[first, second] = are_twins(*features, consecutive=pair in self._frames)
        return self._verdicts[first, second]


def components(count: int, links: Sequence[Pair]) -> list[int]:
    """For each of `count` rows, a number that it shares with all rows that `links` lead to."""
    from scipy.sparse.csgraph import connected_components

    return connected_components(_graph(count, links), directed=False)[1].tolist()


def _graph(count: int, links: Sequence[Pair]) -> object:
    from scipy.sparse import csr_matrix

    first, second = np.array(links, int).reshape(-1, 2).T
    return csr_matrix((np.ones(len(first)), (first, second)), shape=(count, count))
