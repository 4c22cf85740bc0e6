"""A recipe as it was written and changed, and the model, input and files that a variant starts from."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slimlab.checkpoint.header import read_header
from slimlab.core.errors import InputError
from slimlab.inference.model_files import CHECKPOINT_SUFFIX
from slimlab.models.factories import named_factory, use_factory
from slimlab.models.spec import ModelCard, ModelSpec
from slimlab.models.weights import weights_file
from slimlab.recipe.file import Recipe, with_changes
from slimlab.recipe.variants import recipe_changes
from slimlab.stages.base import Setting
from slimlab.stages.load import Load
from slimlab.stages.train import Train

_INHERITED_KEYS = {"image_size", "tiling", "split"}  # from a checkpoint, unless the recipe has its own


@dataclass(frozen=True)
class Start:
    """What a variant begins with: its setting, and the stage that makes its first checkpoint."""

    setting: Setting
    stage: Load | Train


@dataclass(frozen=True)
class RecipeSource:
    """A recipe's content before validation, and the command line's changes to it."""

    content: dict[str, Any]
    changes: Mapping[str, Any]
    folder: Path  # that the paths in `content` are relative to

    def parse(self, where: str) -> Recipe:
        """The recipe with the command line's changes, and no variant's."""
        return _parse(_changed(self.content, self.changes), where)

    def locate(self, key: str, written_path: str) -> str:
        """The path given for `key`. One from the command line is relative to the current folder."""
        folder = Path() if key in self.changes else self.folder
        return str(folder / Path(written_path).expanduser())

    def start(self, first: Load | Train, variant_changes: Mapping[str, Any], where: str) -> Start:
        """The start of the variant whose first stage is `first`. Its changes include the command line's."""
        content = _changed(self.content, variant_changes)
        recipe = _parse(content, where)
        model = self._with_located_files(recipe.model)
        checkpoint = self._checkpoint(first, content)
        if checkpoint is None:
            return Start(_setting(model, recipe), first)

        card = _card_of(Path(checkpoint))
        inherited = card.model_dump(include=_INHERITED_KEYS)
        recipe = _parse(_changed(inherited | self.content, variant_changes), where)
        model = card.spec
        if model.factory:
            model = model.model_copy(update={"factory": named_factory(model.factory)})
        return Start(_setting(model, recipe), first.model_copy(update={"checkpoint": checkpoint}))

    def _checkpoint(self, first: Load | Train, content: dict[str, Any]) -> str | None:
        """The first stage's own checkpoint comes before one that is given as the `model`."""
        if first.checkpoint:
            return self.locate(f"{first.name}.checkpoint", first.checkpoint)
        if _model_is_checkpoint(content):
            return self.locate("model", content["model"])
        return None

    def _with_located_files(self, model: ModelSpec) -> ModelSpec:
        """Also allows the model's factory to run, which a checkpoint that it built depends on."""
        if isinstance(model.pretrained, str):
            given = Path(self.locate("model.pretrained", model.pretrained))
            weights = weights_file(given, model.timm_backbone)
            model = model.model_copy(update={"pretrained": str(weights)})
        if model.factory:
            is_in_a_file = ".py:" in model.factory
            use_factory(self.locate("model.factory", model.factory) if is_in_a_file else model.factory)
            model = model.model_copy(update={"factory": named_factory(model.factory)})
        return model


def _changed(content: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    return with_changes(content, recipe_changes(changes))


def _parse(content: dict[str, Any], where: str) -> Recipe:
    if _model_is_checkpoint(content):
        content = content | {"model": {}}  # the checkpoint's card has the model
    return Recipe.parse(content, where)


def _model_is_checkpoint(content: dict[str, Any]) -> bool:
    model = content.get("model")
    return isinstance(model, str) and model.lower().endswith(CHECKPOINT_SUFFIX)


def _setting(model: ModelSpec, recipe: Recipe) -> Setting:
    return Setting(
        model=model,
        image_size=recipe.image_size,
        seed=recipe.seed,
        runtimes=tuple(dict.fromkeys(recipe.runtimes)),
        tiling=recipe.tiling,
        split=recipe.split,
    )


def _card_of(checkpoint: Path) -> ModelCard:
    if not checkpoint.is_file():
        raise InputError(f"{checkpoint}: no such checkpoint file")
    card, _ = read_header(checkpoint)
    return card
