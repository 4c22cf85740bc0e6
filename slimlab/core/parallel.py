"""Threads for work that releases the interpreter's lock, as decoding and hashing do."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
MAX_THREADS = 8
CHUNK_ITEMS = 16


def parallel_map(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """In order, and only a little ahead of the reader, so `items` can be endless and results large."""
    threads = min(MAX_THREADS, os.cpu_count() or 1)
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def map_in_chunks(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """For work of a millisecond or less, where a task for each item would cost as much as the work."""
    chunks = (items[start : start + CHUNK_ITEMS] for start in range(0, len(items), CHUNK_ITEMS))
    done = parallel_map(lambda chunk: [work(item) for item in chunk], chunks)
    return [result for chunk in done for result in chunk]
