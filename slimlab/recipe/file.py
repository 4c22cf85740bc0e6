"""Reading a recipe file and the `KEY=VALUE` changes to it."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from slimlab.core.errors import InputError, suggest
from slimlab.core.options import Options
from slimlab.core.yaml_text import parse_yaml, read_yaml_mapping
from slimlab.devices.latency import LatencyOptions
from slimlab.inference.letterbox import Tiling
from slimlab.inference.split_rule import SplitRule
from slimlab.models.spec import ImageSize, ModelSpec
from slimlab.results.gate_options import GateOptions
from slimlab.targets.options import RuntimeName

SHARED_TRAINING = "training"
MAX_NAME_LENGTH = 80


def check_name(name: str) -> str:
    """Names become folders."""
    if not re.fullmatch(r"\w[\w.+ -]*", name) or len(name) > MAX_NAME_LENGTH or name[-1] in ". ":
        raise ValueError(f"'{name:.90}' cannot name a folder; use up to 80 letters, digits and . + - _")
    return name


def _as_list(value: Any) -> Any:
    return [] if value is None else value if isinstance(value, list) else [value]


Name = Annotated[str, BeforeValidator(str), AfterValidator(check_name)]
Steps = Annotated[list[Any], BeforeValidator(_as_list)]  # each a stage's name, or {name: options}


class Variant(Options):
    stages: Steps | None = None  # in place of the recipe's
    then: Steps = []
    set: dict[str, Any] = {}
    sweep: dict[str, Annotated[list[Any], Field(min_length=1)]] = {}


class Recipe(Options):
    name: Name
    model: ModelSpec = ModelSpec()
    data: str = "builtin:sugarcane"
    image_size: ImageSize = 416
    tiling: Annotated[Tiling | None, BeforeValidator(lambda v: {"size": v} if type(v) is int else v)] = None
    split: SplitRule = SplitRule()
    seed: int = Field(0, ge=0, lt=2**32)
    runtimes: Annotated[list[RuntimeName], BeforeValidator(_as_list), Field(min_length=1)] = [
        "onnxruntime",
        "openvino",
    ]
    latency: LatencyOptions = LatencyOptions()
    training: dict[str, Any] = {}  # options for every stage that trains
    stages: Steps = ["train"]
    variants: dict[Name, Variant] = Field({"baseline": Variant()}, min_length=1)
    finish: Steps = ["tune", "fuse", "export", "quantize"]
    gate: GateOptions | None = None

    @field_validator("variants", mode="before")
    @classmethod
    def _allow_bare_names(cls, variants: Any) -> Any:
        """`baseline:` with nothing after it reads as null."""
        if isinstance(variants, dict):
            return {name: {} if body is None else body for name, body in variants.items()}
        return variants


def shipped_recipes() -> dict[str, Path]:
    """They lie inside an installed package, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    folder = package / "recipes" if (package / "recipes").is_dir() else package.parent / "recipes"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def find_recipe(recipe: str | Path) -> Path:
    if (path := Path(recipe).expanduser()).is_file():
        return path
    shipped, name = shipped_recipes(), str(recipe).removesuffix(".yaml")
    if name not in shipped:
        raise InputError(f"{recipe}: no such recipe file or shipped recipe; {suggest(path.stem, shipped)}")
    return shipped[name]


def read_recipe(path: Path) -> dict[str, Any]:
    """The file's content, not yet validated. Its name defaults to the file's."""
    name = re.sub(r"[^\w.+ -]", "_", path.stem).strip(".+ -")[:MAX_NAME_LENGTH] or "recipe"
    return {"name": name} | read_yaml_mapping(path)


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """`KEY=VALUE` texts. Values are read as YAML."""
    changes = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals or not key.strip():
            raise InputError(f"--set {assignment}: write it as KEY=VALUE, like image_size=256")
        changes[key.strip()] = parse_yaml(value, f"--set {key}")
    return changes


def with_changes(content: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of nested mappings, with the values that dotted keys name replaced."""
    result = dict(content)
    for dotted, value in changes.items():
        # A key that exists may itself hold dots, as the variant `slim0.6` does.
        existing = [key for key in map(str, result) if f"{dotted}.".startswith(f"{key}.")]
        key = max(existing, key=len, default=dotted.partition(".")[0])
        if key == dotted:
            result[key] = value
            continue
        inner = result.get(key) or {}
        if key == "model" and isinstance(inner, str):
            inner = {"name": inner}
        if key == "tiling" and isinstance(inner, int):
            inner = {"size": inner}
        if not isinstance(inner, dict):
            raise InputError(f"cannot set '{dotted}': '{key}' has no keys of its own")
        result[key] = with_changes(inner, {dotted[len(key) + 1 :]: value})
    return result
