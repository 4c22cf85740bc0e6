"""Stages that give data and folders, as no shipped one does."""

from pathlib import Path

import numpy as np

from slimlab.data.dataset import Sample
from slimlab.data.photos import Photo
from slimlab.stages.base import Outcome, Stage
from slimlab.stages.facts import Facts
from slimlab.stages.fitting import TrainingStage


class Label(Stage):
    """Gives each photo in a folder one box."""

    name = "label"
    takes = ("checkpoint",)
    gives = None

    folder: str
    class_id: int = 0
    comment: str = ""  # changes its own key, but not what it gives

    def run(self, job):
        box = np.array([[10, 10, 40, 40]], np.float32)
        photos = [Photo.open(path) for path in sorted(Path(self.folder).iterdir())]
        samples = [Sample(photo, box, np.array([self.class_id]), np.array([False])) for photo in photos]
        return job.add_photos(samples, f"{len(samples)} photos", Facts())


class CountFacts(Facts):
    images: dict[str, int]


class Count(TrainingStage):
    """Trains, and tells how many views of each split it was given."""

    name = "count"
    takes = ("checkpoint",)
    facts_type = CountFacts

    def run(self, job):
        model = job.load()
        self.fit(job, model)
        images = {split: len(job.images(split, model.card)) for split in ("train", "val", "test")}
        return job.save(model, str(images), CountFacts(images=images))


class Pack(Stage):
    """Gives a folder, both to the next stage and to the user."""

    name = "pack"
    takes = ("ONNX file",)
    gives = "ONNX file"

    text: str = "hello"

    def run(self, job):
        (job.folder / "kit/docs").mkdir(parents=True, exist_ok=True)
        (job.folder / "kit/docs/note.txt").write_text(self.text)
        (job.folder / "kit/model.onnx").write_bytes(job.source_file.read_bytes())
        return Outcome("packed", Facts(), output="kit", extras=["kit"])


class Unpack(Stage):
    """Takes the folder of `Pack`."""

    name = "unpack"
    takes = ("ONNX file",)
    gives = None

    def run(self, job):
        return Outcome((job.source_file / "docs/note.txt").read_text(), Facts())


SMALL_STAGES = {stage.name: stage for stage in (Label, Count, Pack, Unpack)}
