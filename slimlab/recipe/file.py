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
from slimlab.targets.host.target import Host
from slimlab.targets.options import RuntimeName

SHARED_TRAINING = "training"
MAX_NAME_LENGTH = 80


def check_name(name: str) -> str:
    """Returns the name of a run or variant, or raises `ValueError` if a folder could not have it."""
    has_plain_characters = re.fullmatch(r"\w[\w.+ -]*", name)
    if not has_plain_characters or len(name) > MAX_NAME_LENGTH or name.endswith((".", " ")):
        raise ValueError(f"'{name:.90}' cannot name a folder; use up to 80 letters, digits and . + - _")
    return name


def _as_list(value: Any) -> Any:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def _as_tiling(value: Any) -> Any:
    """`tiling: 640` is short for `tiling: {size: 640}`."""
    return {"size": value} if type(value) is int else value


Name = Annotated[str, BeforeValidator(str), AfterValidator(check_name)]
Steps = Annotated[list[Any], BeforeValidator(_as_list)]  # each a stage's name, or {name: options}
Runtimes = Annotated[list[RuntimeName], BeforeValidator(_as_list), Field(min_length=1)]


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
    tiling: Annotated[Tiling | None, BeforeValidator(_as_tiling)] = None
    split: SplitRule = SplitRule()
    seed: int = Field(0, ge=0, lt=2**32)
    runtimes: Runtimes = list(Host.default_runtimes)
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
    """The recipes that come with slimlab, by name."""
    package = Path(__file__).parents[1]
    folder = package / "recipes"
    if not folder.is_dir():  # in a checkout, they lie beside the package
        folder = package.parent / "recipes"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def find_recipe(recipe: str | Path) -> Path:
    """The file that `recipe` names, or else the shipped recipe of that name."""
    path = Path(recipe).expanduser()
    if path.is_file():
        return path
    shipped = shipped_recipes()
    name = str(recipe).removesuffix(".yaml")
    if name not in shipped:
        raise InputError(f"{recipe}: no such recipe file or shipped recipe; {suggest(path.stem, shipped)}")
    return shipped[name]


def read_recipe(path: Path) -> dict[str, Any]:
    """The file's content, not yet validated. Its name defaults to the file's."""
    plain_stem = re.sub(r"[^\w.+ -]", "_", path.stem).strip(".+ -")
    name = plain_stem[:MAX_NAME_LENGTH] or "recipe"
    return {"name": name} | read_yaml_mapping(path)


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """The changes that `KEY=VALUE` texts ask for. Values are read as YAML."""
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
        key = _outermost_key(dotted, result)
        if key == dotted:
            result[key] = value
            continue
        inner = _long_form(key, result.get(key) or {})
        if not isinstance(inner, dict):
            raise InputError(f"cannot set '{dotted}': '{key}' has no keys of its own")
        inner_key = dotted.removeprefix(f"{key}.")
        result[key] = with_changes(inner, {inner_key: value})
    return result


def _outermost_key(dotted: str, content: Mapping[str, Any]) -> str:
    """A key that exists may itself hold dots, as the variant `slim0.6` does."""
    matching = [key for key in map(str, content) if dotted == key or dotted.startswith(f"{key}.")]
    if matching:
        return max(matching, key=len)
    return dotted.partition(".")[0]


def _long_form(key: str, value: Any) -> Any:
    """The mapping that a short form, such as `model: yolo11n`, stands for."""
    if key == "model" and isinstance(value, str):
        return {"name": value}
    if key == "tiling":
        return _as_tiling(value)
    return value
