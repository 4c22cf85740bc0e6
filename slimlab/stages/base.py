"""What a stage is given and what it gives back."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from slimlab.core.options import Options
from slimlab.core.progress import Progress
from slimlab.core.text import counted
from slimlab.data.added_photos import WithAddedPhotos, without_held_out, write_photos
from slimlab.data.dataset import Dataset, Sample
from slimlab.data.resized import Resized, ResizedDataset
from slimlab.inference.letterbox import Tiling
from slimlab.inference.model_info import ModelInfo
from slimlab.inference.split_rule import SplitRule
from slimlab.models.spec import ModelSpec
from slimlab.stages.facts import Facts

if TYPE_CHECKING:
    from slimlab.models.detector import Detector

Kind = Literal["checkpoint", "fused checkpoint", "ONNX file"]
CHECKPOINT_NAME = "model.safetensors"
PHOTOS_NAME = "photos"


@dataclass(frozen=True)
class Setting:
    """What all stages of a variant have in common."""

    model: ModelSpec
    image_size: int
    seed: int
    runtimes: tuple[str, ...]
    tiling: Tiling | None = None
    split: SplitRule = field(default_factory=SplitRule)
    target: str = "host"  # what the files are made for, by its name in `targets.table`

    def input_facts(self) -> list[Any]:
        """How photos reach the model, as JSON."""
        tiling = asdict(self.tiling) if self.tiling else None
        return [self.image_size, tiling, asdict(self.split)]


@dataclass(frozen=True)
class Artifact:
    """An exported model, and a runtime to measure it in."""

    file: str  # a file or a folder, in the stage's folder
    dtype: str
    runtime: str


@dataclass(frozen=True)
class Outcome:
    """What a stage gives. Each name is that of a file or a folder in the stage's folder."""

    summary: str
    facts: Facts  # of the stage's `facts_type`
    output: str | None = None  # which the next stage takes
    artifacts: list[Artifact] = field(default_factory=list)  # which are measured and published
    extras: list[str] = field(default_factory=list)  # which are published beside them
    photos: str | None = None  # which later stages train on too; see `Job.add_photos`


@dataclass(frozen=True)
class Job:
    """What a stage is given."""

    setting: Setting
    source: Path | None  # an earlier stage's output
    folder: Path  # for this stage's files; after an interruption it still holds them
    data: ResizedDataset  # with the photos that earlier stages added
    device: str
    progress: Progress
    origin: Path | None = None  # the variant's first checkpoint, for a stage that `reads_origin`

    @property
    def source_file(self) -> Path:
        assert self.source is not None
        return self.source

    def images(self, split: str, about: ModelInfo) -> list[Resized]:
        """The views of a split, as the model that `about` describes sees them."""
        return self.data.get(split, about.input_size, about.tiling)

    def load(self) -> "Detector":
        """The checkpoint that the stage before gave."""
        from slimlab.checkpoint.file import load_checkpoint

        return load_checkpoint(self.source_file)

    def save(self, model: "Detector", summary: str, facts: Facts) -> Outcome:
        """Gives `model` to the next stage, and adds its cost to `facts`."""
        from slimlab.checkpoint.file import save_checkpoint
        from slimlab.data.splits.memory import remember
        from slimlab.metrics.torch_cost import torch_cost

        if isinstance(self.data, WithAddedPhotos):
            seen = model.card.seen
            model.update_card(seen=seen | remember(self.data.dataset, seen.max_distance))
        save_checkpoint(model, self.folder / CHECKPOINT_NAME)
        with_cost = facts.model_copy(update=torch_cost(model).totals())
        return Outcome(summary, with_cost, CHECKPOINT_NAME)

    def add_photos(self, samples: Sequence[Sample], summary: str, facts: Facts) -> Outcome:
        """Gives labelled photos for the variant's later stages to train on, beside the data's own.

        Their class numbers are the data's. Twins of validation and test photos are left out.
        """
        kept = without_held_out(samples, self.data.dataset, self.setting.split.group)
        write_photos(kept, self.folder / PHOTOS_NAME)
        if len(kept) < len(samples):
            summary += f", without {counted(len(samples) - len(kept), 'twin')} of validation or test photos"
        return Outcome(summary, facts, photos=PHOTOS_NAME)


class Stage(Options):
    """A step of a recipe. Its fields are the options that a user can set."""

    name: ClassVar[str]
    takes: ClassVar[tuple[Kind, ...]]  # empty for a stage that starts a variant
    gives: ClassVar[Kind | None]  # None leaves the next stage with this one's input
    facts_type: ClassVar[type[Facts]] = Facts
    compresses: ClassVar[bool] = False  # a model that is only for comparison cannot take it

    @property
    def reads_origin(self) -> bool:
        """Whether it needs the variant's first checkpoint as well as the latest."""
        return False

    def recorded_options(self) -> dict[str, Any]:
        """For the cache key and the results file."""
        return self.model_dump()

    def depends_on(self, setting: Setting) -> Any:
        """What decides the result besides options, seed, input and data, as JSON."""
        return None

    def check(self, setting: Setting, dataset: Dataset) -> None:
        """Raises now what would otherwise go wrong after hours of other stages."""

    @abstractmethod
    def run(self, job: Job) -> Outcome:
        """Does the work in `job.folder`."""
