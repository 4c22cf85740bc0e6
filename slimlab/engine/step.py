"""A stage of a variant, together with what the cache holds of it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from pydantic import BaseModel

from slimlab.engine.store import Entry
from slimlab.stages.base import Artifact, Outcome, Stage
from slimlab.stages.facts import EpochFacts, Facts
from slimlab.stages.fitting import TrainingStage

SomeFacts = TypeVar("SomeFacts", bound=Facts)


class StageRecord(BaseModel):
    """The content of a stage's cache entry: its `Outcome` as JSON, and how long it took."""

    summary: str
    facts: dict[str, Any]
    output: str | None = None
    artifacts: list[Artifact] = []
    extras: list[str] = []
    photos: str | None = None
    seconds: float

    @classmethod
    def of(cls, outcome: Outcome, seconds: float) -> Self:
        fields = vars(outcome) | {"facts": outcome.facts.as_json()}
        return cls(**fields, seconds=seconds)

    def outcome(self, facts_type: type[Facts]) -> Outcome:
        fields: dict[str, Any] = dict(self) | {"facts": facts_type.model_validate(self.facts)}
        del fields["seconds"]
        return Outcome(**fields)


@dataclass(frozen=True)
class Step:
    """One stage of one variant."""

    variant: str
    stage: Stage
    entry: Entry | None  # None in a dry run, for a stage that has yet to run
    estimated_seconds: float | None = None  # for such a stage

    @property
    def finished_entry(self) -> Entry:
        assert self.entry is not None, f"{self.stage.name} has yet to run"
        return self.entry

    @cached_property
    def outcome(self) -> Outcome:
        """What the stage gave. Its facts are of the stage's own `facts_type`."""
        return self._record.outcome(self.stage.facts_type)

    @property
    def seconds(self) -> float:
        """How long the stage took when it ran."""
        return self._record.seconds

    @cached_property
    def _record(self) -> StageRecord:
        return StageRecord.model_validate(self.finished_entry.content)


def facts_of(steps: Iterable[Step], kind: type[SomeFacts]) -> list[SomeFacts]:
    """The facts of those finished steps that have this kind, in their order.

    For example, `facts_of(steps, TuneFacts)[-1].val_ap50` is what the last `tune` measured.
    """
    every = [step.outcome.facts for step in steps]
    return [facts for facts in every if isinstance(facts, kind)]


def trained_epochs(steps: Iterable[Step]) -> int | None:
    """The whole epochs of all the steps together, at least 1. None if a training has yet to run."""
    trainings = [step for step in steps if isinstance(step.stage, TrainingStage)]
    if any(step.entry is None for step in trainings):
        return None
    epochs = sum(facts.epochs for facts in facts_of(trainings, EpochFacts))
    return max(1, math.ceil(epochs - 0.5))
