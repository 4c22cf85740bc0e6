"""A JSON Schema of recipes, for editors."""

from typing import Any

from pydantic.json_schema import models_json_schema

from slimlab.core.options import Options
from slimlab.models.spec import BUILTIN_MODELS
from slimlab.recipe.file import Recipe
from slimlab.stages import STAGES
from slimlab.training.options import LoopOptions


def recipe_schema() -> dict[str, Any]:
    """pydantic's, with the short forms that the validators take."""
    models: list[type[Options]] = [Recipe, LoopOptions, *STAGES.values()]
    _, schema = models_json_schema([(model, "validation") for model in models])
    parts = schema["$defs"]

    def part(name: str) -> dict[str, str]:
        return {"$ref": f"#/$defs/{name}"}

    def also(owner: dict[str, Any], key: str, *forms: dict[str, Any]) -> None:
        owner[key] = {"anyOf": [owner[key], *forms]}

    null, text, whole = {"type": "null"}, {"type": "string"}, {"type": "integer"}
    options = {name: {"anyOf": [part(stage.__name__), null]} for name, stage in STAGES.items()}
    with_options = {
        "type": "object",
        "properties": options,
        "additionalProperties": False,
        "maxProperties": 1,
    }
    parts["Step"] = {"anyOf": [{"enum": [*STAGES]}, with_options]}
    parts["Steps"] = {"anyOf": [{"type": "array", "items": part("Step")}, part("Step"), null]}
    for stage in STAGES.values():
        parts[stage.__name__].pop("required", None)  # --set can give them
    del parts["ModelSpec"]["properties"]["layers"], parts["DarknetLayer"]
    parts["Variant"]["properties"] |= dict.fromkeys(("stages", "then"), part("Steps"))
    also(parts["Export"]["properties"], "image_size", text, whole)
    for key in parts["GateOptions"]["properties"]:
        also(parts["GateOptions"]["properties"], key, text)

    recipe = parts.pop("Recipe")
    own = recipe["properties"]
    own |= dict.fromkeys(("stages", "finish"), part("Steps")) | {"training": part("LoopOptions")}
    also(own, "model", {"enum": [*BUILTIN_MODELS]}, {"type": "string", "pattern": r"\.safetensors$"})
    also(own, "tiling", whole)
    also(own, "runtimes", text)
    also(own["variants"], "additionalProperties", null)
    del recipe["required"]  # the name, which is the file's by default
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **recipe, "$defs": parts}
