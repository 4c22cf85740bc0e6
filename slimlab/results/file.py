"""The results file of a run."""

from pathlib import Path
from typing import Any

from pydantic import (
    BaseModel,
    PrivateAttr,
    ValidationError,
    field_validator,
)

from slimlab.core.errors import InputError
from slimlab.core.files import check_format, read_json, write_json
from slimlab.core.options import describe
from slimlab.inference.model_files import model_parts
from slimlab.results.budget import Budget, Point
from slimlab.results.gate_options import GateOptions
from slimlab.results.row import Row, StoredPath

FORMAT = 1
RESULTS_NAME = "results.json"
RECIPE_NAME = "recipe.yaml"  # which `compress` writes beside the results
BENCH_PREFIX = "bench-"  # of the files that `bench` writes beside the results
BASELINE = "baseline"  # the variant that the others are compared with
COMPRESSED = "compressed"  # the variant that is the answer of `compress`
SMOKE_SUFFIX = "-smoke"
_SMOKE_TEST_PHOTOS = 4


class DataFacts(BaseModel):
    """The data that a run was trained and scored on. Equal fingerprints mean equal photos and labels."""

    name: str
    synthetic: bool
    fingerprint: str
    test_fingerprint: str | None = None
    val_fingerprint: str | None = None
    classes: list[str]
    images: dict[str, int]
    # Photos that were not scored, by split and reason. "twins" have a twin in an earlier split, and "seen"
    # are photos that the model was trained on.
    left_out: dict[str, dict[str, int]] = {}


class StageFacts(BaseModel):
    stage: str
    summary: str
    seconds: float
    entry: str = ""  # its folder in the cache
    options: dict[str, Any]
    facts: dict[str, Any]


class VariantFacts(BaseModel):
    model: dict[str, Any]
    image_size: int
    tiling: dict[str, float] | None = None
    seed: int
    checkpoint: StoredPath  # the last one that can still be trained, relative to the results file
    stages: list[StageFacts]


class SearchFacts(BaseModel):
    """How `compress` came to its answer."""

    budget: Budget
    met: bool
    misses: list[str]
    curve: list[Point]


class Results(BaseModel):
    """What a run measured: a row for each file and runtime, and how the files were made."""

    format: int = FORMAT
    name: str = ""
    smoke: bool = False  # cut down to a few photos and steps, so its figures mean nothing
    data: DataFacts | None = None
    machine: dict[str, Any] = {}
    versions: dict[str, str] = {}
    latency: dict[str, int] = {}
    rows: list[Row]
    variants: dict[str, VariantFacts] = {}
    search: SearchFacts | None = None
    failed: dict[str, str] = {}  # why, for each variant that has no rows
    device: str | None = None  # from `bench`: the name of the machine that timed another run's files again
    gate: GateOptions | None = None  # the recipe's, with its baseline relative to this file
    cached: list[str] = []  # the cache entries that it was made from
    _path: Path = PrivateAttr(Path(RESULTS_NAME))

    @field_validator("machine")
    @classmethod
    def _check_machine(cls, machine: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(machine.get("cpu_features", []), list | tuple):
            raise ValueError("cpu_features must be a list")
        return machine

    @property
    def path(self) -> Path:
        """Where it was read from or written to."""
        return self._path

    @classmethod
    def read(cls, path: Path) -> "Results":
        """`path` is a results file or its folder."""
        if path.is_dir():
            path = path / RESULTS_NAME
        content = read_json(path)
        stored_format = content.get("format") if isinstance(content, dict) else None
        check_format(path, stored_format, FORMAT)
        try:
            results = cls.model_validate({"name": path.resolve().parent.name} | content)
        except ValidationError as error:
            raise InputError(f"{path}: {describe(error)}") from None
        except UnicodeEncodeError:  # pydantic cannot quote half a surrogate pair in its own message
            raise InputError(f"{path}: holds text that is not valid Unicode") from None
        if "smoke" not in content:  # not every file of format 1 has the key
            has_few_photos = not results.data or results.data.images.get("test", 0) <= _SMOKE_TEST_PHOTOS
            results.smoke = results.name.endswith(SMOKE_SUFFIX) and has_few_photos
        results._path = path
        return results

    def model_files(self) -> list[Path]:
        """Every file of the models and checkpoints that it names."""
        names = [row.file for row in self.rows] + [variant.checkpoint for variant in self.variants.values()]
        return [part for name in names for part in model_parts(self.path.parent / name)]

    def bench_files(self) -> list[Path]:
        """The files that `bench` wrote beside a run's `results.json`."""
        if self.path.name != RESULTS_NAME:
            return []
        return sorted(self.path.parent.glob(f"{BENCH_PREFIX}*.json"))

    def write(self, path: Path) -> None:
        write_json(path, self.model_dump())
        self._path = path


def same_test_data(one: Results, other: Results) -> bool:
    """Whether two runs are known to have been scored on the same test photos."""
    return _same_data(one, other, "test_fingerprint")


def same_validation_data(one: Results, other: Results) -> bool:
    """Whether two runs are known to have made their choices on the same validation photos."""
    return _same_data(one, other, "val_fingerprint")


def _same_data(one: Results, other: Results, key: str) -> bool:
    if not one.data or not other.data:
        return False
    if one.data.fingerprint == other.data.fingerprint:
        return True
    ours = getattr(one.data, key)
    return ours is not None and ours == getattr(other.data, key)
