"""The results file of a run."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, ValidationError

from slimlab.core.errors import InputError
from slimlab.core.files import check_format, read_json, write_json
from slimlab.core.options import describe
from slimlab.report.budget import Budget, Point
from slimlab.report.gate_options import GateOptions

FORMAT = 1
RESULTS_NAME, RECIPE_NAME = "results.json", "recipe.yaml"  # `compress` writes the second
BENCH_PREFIX = "bench-"  # of the files that `bench` writes beside them
BASELINE, COMPRESSED = "baseline", "compressed"


class ClassFigures(BaseModel):
    ap50: float | None
    ap: float | None
    precisions: list[float] | None = None


class Row(BaseModel):
    """One exported file in one runtime. Accuracy is on the test split, from 0 to 1."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    variant: str
    dtype: str
    runtime: str
    file: str  # relative to the results file
    digest: str | None = None  # of the file's content when it was measured
    image_size: int | None = None
    tile_size: int | None = None
    params: int = Field(gt=0)
    macs: int = Field(gt=0)
    flops: int
    size_bytes: int = Field(gt=0)
    ap50: float | None
    ap: float | None
    ap_small: float | None
    val_ap50: float | None = None  # to choose by
    val_ap: float | None = None
    val_ap_small: float | None = None
    val_precision: float | None = None
    val_recall: float | None = None
    ap_medium: float | None = None
    ap_large: float | None = None
    precision: float | None = None
    recall: float | None = None
    confidence: float | None = None
    nms_iou: float | None = None
    # 95 % intervals of the difference from the FP32 baseline, by a paired bootstrap over the test photos.
    ap50_change_interval: tuple[float, float] | None = None
    ap_change_interval: tuple[float, float] | None = None
    per_class: dict[str, ClassFigures] = {}
    errors: dict[str, int] = {}
    confusion: list[list[int]] = []
    latency_ms: float = Field(gt=0)
    latency_p10_ms: float | None = None
    latency_p90_ms: float | None = None
    inputs: int = 1  # that the timed photo made: itself and any tiles
    photo_ms: float | None = None  # from a photo in memory to its boxes
    photo_wh: tuple[int, int] | None = None  # of that photo


class DataFacts(BaseModel):
    name: str
    synthetic: bool
    fingerprint: str
    test_fingerprint: str | None = None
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
    checkpoint: str  # the last one that can still be trained, relative to the results file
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
        results._path = path
        return results

    def write(self, path: Path) -> None:
        write_json(path, self.model_dump())
        self._path = path
