"""The cache key of a stage: everything that decides what it gives, and nothing about where files lie."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

from slimlab.core.files import file_digest
from slimlab.data.dataset import Dataset
from slimlab.engine.source_digest import source_digest
from slimlab.engine.step import Step
from slimlab.models.factories import source_file
from slimlab.stages.base import Setting, Stage

_SCENE_DRAWING_MODULES = "data.synthetic.sugarcane", "data.synthetic.small_objects"


@dataclass(frozen=True)
class StoredInput:
    """A file or folder in the cache entry of an earlier stage."""

    path: Path
    digest: str


@dataclass(frozen=True)
class StageInputs:
    """What the earlier stages of a variant hand to the next one."""

    source: StoredInput | None = None  # the latest output
    origin: StoredInput | None = None  # the first output
    added_photos: tuple[StoredInput, ...] = ()

    def after(self, step: Step) -> Self:
        """The inputs of the stage that follows the finished `step`."""
        entry = step.finished_entry
        outcome = step.outcome
        inputs = self
        if outcome.output:
            output = StoredInput(entry.folder / outcome.output, entry.digest_of(outcome.output))
            inputs = replace(inputs, source=output, origin=self.origin or output)
        if outcome.photos:
            photos = StoredInput(entry.folder / outcome.photos, entry.digest_of(outcome.photos))
            inputs = replace(inputs, added_photos=(*self.added_photos, photos))
        return inputs


@dataclass(frozen=True)
class StageKey:
    """Two stages of one name and equal keys share a cache entry. Each text is a digest."""

    stage_code: str
    scene_code: str | None  # that draws a synthetic set
    factory_code: str | None  # that builds a user's own model
    options: dict[str, Any]
    setting: Any  # the parts that the stage depends on
    seed: int
    source: str | None
    origin: str | None  # only for a stage that reads it
    data: str
    added_photos: list[str]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def stage_key(stage: Stage, setting: Setting, inputs: StageInputs, dataset: Dataset) -> StageKey:
    """`dataset` is the run's own, without added photos."""
    factory = setting.model.factory
    origin = inputs.origin if stage.reads_origin else None
    return StageKey(
        stage_code=stage_code_digest(stage),
        scene_code=source_digest(*_SCENE_DRAWING_MODULES) if dataset.synthetic else None,
        factory_code=file_digest(source_file(factory)) if factory else None,
        options=stage.recorded_options(),
        setting=stage.depends_on(setting),
        seed=setting.seed,
        source=inputs.source.digest if inputs.source else None,
        origin=origin.digest if origin else None,
        data=dataset.fingerprint,
        added_photos=[photos.digest for photos in inputs.added_photos],
    )


def stage_code_digest(stage: Stage) -> str:
    """Of the stage's module, and of all that it imports from slimlab."""
    return source_digest(type(stage).__module__)
