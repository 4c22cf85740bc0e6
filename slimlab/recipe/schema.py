"""A JSON Schema of recipes, for editors."""

from typing import Any

from pydantic.json_schema import models_json_schema

from slimlab.core.options import Options
from slimlab.models.spec import BUILTIN_MODELS
from slimlab.recipe.file import Recipe
from slimlab.stages import STAGES
from slimlab.training.options import LoopOptions

Schema = dict[str, Any]

_NULL = {"type": "null"}
_STRING = {"type": "string"}
_INTEGER = {"type": "integer"}
_CHECKPOINT_PATH = {"type": "string", "pattern": r"\.safetensors$"}


def recipe_schema() -> Schema:
    """The schema that pydantic derives, with the short forms that the validators take as well."""
    models: list[type[Options]] = [Recipe, LoopOptions, *STAGES.values()]
    _, derived = models_json_schema([(model, "validation") for model in models])
    definitions = derived["$defs"]
    recipe = definitions.pop("Recipe")

    _describe_steps(recipe, definitions)
    _allow_short_forms(recipe, definitions)
    recipe["properties"]["training"] = _reference("LoopOptions")

    # Only an import makes these.

    del recipe["required"]  # the name, which is the file's by default
    for stage in STAGES.values():
        definitions[stage.__name__].pop("required", None)  # --set can give them
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **recipe, "$defs": definitions}


def _describe_steps(recipe: Schema, definitions: Schema) -> None:
    """A step is a stage's name or `{name: options}`, and one step can stand for a list."""
    stage_options = {name: {"anyOf": [_reference(stage.__name__), _NULL]} for name, stage in STAGES.items()}
    with_options = {
        "type": "object",
        "properties": stage_options,
        "additionalProperties": False,
        "maxProperties": 1,
    }
    step = _reference("Step")
    definitions["Step"] = {"anyOf": [{"enum": list(STAGES)}, with_options]}
    definitions["Steps"] = {"anyOf": [{"type": "array", "items": step}, step, _NULL]}
    for key in ("stages", "finish"):
        recipe["properties"][key] = _reference("Steps")
    for key in ("stages", "then"):
        definitions["Variant"]["properties"][key] = _reference("Steps")


def _allow_short_forms(recipe: Schema, definitions: Schema) -> None:
    recipe_keys = recipe["properties"]
    _also_allow(recipe_keys, "model", {"enum": list(BUILTIN_MODELS)}, _CHECKPOINT_PATH)
    _also_allow(recipe_keys, "tiling", _INTEGER)
    _also_allow(recipe_keys, "runtimes", _STRING)
    _also_allow(recipe_keys["variants"], "additionalProperties", _NULL)
    _also_allow(definitions["Export"]["properties"], "image_size", _STRING, _INTEGER)
    gate_keys = definitions["GateOptions"]["properties"]
    for key in gate_keys:
        _also_allow(gate_keys, key, _STRING)


def _also_allow(owner: Schema, key: str, *forms: Schema) -> None:
    owner[key] = {"anyOf": [owner[key], *forms]}


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
