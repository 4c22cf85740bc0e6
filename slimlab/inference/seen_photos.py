"""What a model carries about the photos that it was trained on, so that they never score it."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass

SKETCH_BYTES = 8
DIGEST_BYTES = 4


@dataclass(frozen=True)
class SeenPhotos:
    """Both texts are Base85 of a run of short codes. No photo can be rebuilt from them."""

    __pydantic_config__ = {"extra": "forbid"}

    complete: bool  # false if it may have seen other photos too, as an imported model has
    sketches: str = ""  # see `data.twins.sketches`
    digests: str = ""  # of the files of photos that their sketches do not tell from others
    max_distance: int = 0  # the bits by which a copy's sketch may differ

    def __post_init__(self) -> None:
        if self.max_distance not in range(8 * SKETCH_BYTES):
            raise ValueError("max_distance must be a number of bits")
        for text, size in ((self.sketches, SKETCH_BYTES), (self.digests, DIGEST_BYTES)):
            if len(base64.b85decode(text)) % size:
                raise ValueError("the codes of its training photos are cut off")

    @classmethod
    def of(
        cls, complete: bool, sketches: Iterable[bytes], digests: Iterable[bytes], max_distance: int
    ) -> "SeenPhotos":
        """From codes of `SKETCH_BYTES` and `DIGEST_BYTES` each, in any order."""
        return cls(complete, _encoded(sketches), _encoded(digests), max_distance)

    def sketch_codes(self) -> list[bytes]:
        """The sketches, one code each."""
        return _decoded(self.sketches, SKETCH_BYTES)

    def digest_codes(self) -> list[bytes]:
        """The digests, one code each."""
        return _decoded(self.digests, DIGEST_BYTES)

    def __or__(self, other: "SeenPhotos") -> "SeenPhotos":
        """What a model has seen that was trained on both."""
        return SeenPhotos.of(
            self.complete and other.complete,
            self.sketch_codes() + other.sketch_codes(),
            self.digest_codes() + other.digest_codes(),
            max(self.max_distance, other.max_distance),
        )


NONE_SEEN = SeenPhotos(complete=True)
UNKNOWN = SeenPhotos(complete=False)


def _encoded(codes: Iterable[bytes]) -> str:
    run = b"".join(sorted(set(codes)))
    return base64.b85encode(run).decode()


def _decoded(text: str, size: int) -> list[bytes]:
    run = base64.b85decode(text)
    return [run[start : start + size] for start in range(0, len(run), size)]
