"""The results file of a run."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidationError,
    field_validator,
    model_validator,
)

from slimlab.core.errors import InputError
from slimlab.core.files import check_format, read_json, write_json
from slimlab.core.options import describe
from slimlab.inference.model_files import model_parts
from slimlab.results.budget import Budget, Point
from slimlab.results.gate_options import GateOptions

FORMAT = 1
RESULTS_NAME, RECIPE_NAME = "results.json", "recipe.yaml"  # `compress` writes the second
BENCH_PREFIX = "bench-"  # of the files that `bench` writes beside them
BASELINE, COMPRESSED = "baseline", "compressed"
SMOKE_SUFFIX = "-smoke"
_SMOKE_TEST_PHOTOS = 4
_MAX_PHOTO_PIXELS = 2**29

Share = Annotated[float, Field(ge=0, le=1 + 1e-6)]  # with room for rounding
Change = Annotated[float, Field(ge=-1 - 1e-6, le=1 + 1e-6)]
Tally = Annotated[int, Field(ge=0, lt=2**63)]
Amount = Annotated[int, Field(gt=0, lt=2**63)]
Time = Annotated[float, Field(ge=1e-9, le=1e9)]
StoredPath = Annotated[str, Field(pattern=r"^[^\x00]+$")]


class ClassFigures(BaseModel):
    ap50: Share | None
    ap: Share | None
    precisions: list[Share] | None = None


class Row(BaseModel):
    """One exported file in one runtime. Accuracy is on the test split, from 0 to 1."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    variant: str
    dtype: str
    runtime: str
    file: StoredPath  # relative to the results file
    digest: str | None = None  # of the file's content when it was measured
    image_size: Amount | None = None
    tile_size: Amount | None = None
    params: Amount
    macs: Amount
    flops: Amount
    size_bytes: Amount
    ap50: Share | None
    ap: Share | None
    ap_small: Share | None
    val_ap50: Share | None = None  # these five are to choose by
    val_ap: Share | None = None
    val_ap_small: Share | None = None
    val_precision: Share | None = None
    val_recall: Share | None = None
    ap_medium: Share | None = None
    ap_large: Share | None = None
    precision: Share | None = None
    recall: Share | None = None
    confidence: Share | None = None
    nms_iou: Share | None = None
    # 95 % intervals of the difference from the FP32 baseline, by a paired bootstrap over the test photos.
    ap50_change_interval: tuple[Change, Change] | None = None
    ap_change_interval: tuple[Change, Change] | None = None
    per_class: dict[str, ClassFigures] = {}
    errors: dict[str, Tally] = {}
    confusion: list[list[Tally]] = []
    latency_ms: Time
    latency_p10_ms: Time | None = None
    latency_p90_ms: Time | None = None
    inputs: Amount = 1  # that the timed photo made: itself and any tiles
    photo_ms: Time | None = None  # from a photo in memory to its boxes
    photo_wh: tuple[Amount, Amount] | None = None  # of that photo

    @model_validator(mode="after")
    def _check_photo(self) -> Self:
        """`bench` makes a photo of this size."""
        if self.photo_wh and self.photo_wh[0] * self.photo_wh[1] > _MAX_PHOTO_PIXELS:
            raise ValueError("photo_wh is larger than any photo that slimlab reads")
        return self


class DataFacts(BaseModel):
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
        path = path / RESULTS_NAME if path.is_dir() else path
        content = read_json(path)
        check_format(path, content.get("format") if isinstance(content, dict) else None, FORMAT)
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
        if self.path.name != RESULTS_NAME:
            return []
        return sorted(self.path.parent.glob(f"{BENCH_PREFIX}*.json"))

    def write(self, path: Path) -> None:
        write_json(path, self.model_dump())
        self._path = path


def same_test_data(one: Results, other: Results) -> bool:
    return _same_data(one, other, "test_fingerprint")


def same_validation_data(one: Results, other: Results) -> bool:
    return _same_data(one, other, "val_fingerprint")


def _same_data(one: Results, other: Results, key: str) -> bool:
    if not one.data or not other.data:
        return False
    if one.data.fingerprint == other.data.fingerprint:
        return True
    ours = getattr(one.data, key)
    return ours is not None and ours == getattr(other.data, key)
