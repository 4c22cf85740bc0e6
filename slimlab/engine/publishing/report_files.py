"""Writing the files under `reports/NAME`."""

import json
import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from slimlab.core.files import json_text, read_json
from slimlab.core.outputs import Outputs
from slimlab.core.progress import Progress
from slimlab.data.dataset import Dataset
from slimlab.engine.publishing.run_outputs import (
    FIGURES_NAME,
    PAGE_NAME,
    RECIPE_HEADING,
    TABLE_NAME,
    earlier_results,
)
from slimlab.report import examples
from slimlab.report.comparison import ComparedRun, compare_results
from slimlab.report.fonts import font_notes
from slimlab.report.formats import render
from slimlab.results.file import RECIPE_NAME, RESULTS_NAME, Results


class ReportFiles:
    """A user's file that turns up after the run has begun stays, and costs only the file of that name."""

    def __init__(self, folder: Path, outputs: Outputs, progress: Progress) -> None:
        self._folder = folder
        self._outputs = outputs
        self._progress = progress

    def write(
        self,
        results: Results,
        recipe: str | None,
        dataset: Dataset,
        boxes: Sequence[Sequence[examples.Boxes]],
    ) -> None:
        """`recipe` is the one that `compress` found. `boxes` has, for each row, each test photo's."""
        page = self._folder / PAGE_NAME
        if self._are_new(results):
            self._remove_page()  # so that an interruption leaves no stale page
            self._keep_earlier_results()
        results_path = self._folder / RESULTS_NAME
        self._outputs.adopt(results_path)  # what lies there is the same, or has just been copied
        with self._outputs.writing(results_path) as scratch:
            results.write(scratch)
        results._path = results_path
        if recipe:
            self._put(self._folder / RECIPE_NAME, (RECIPE_HEADING + recipe).encode())
        (run,) = compare_results([results])
        self._put(self._folder / TABLE_NAME, render([run], "markdown").encode())
        if not self._outputs.wrote(page):
            chosen = examples.choose_examples(run, dataset.split("test"), boxes)
            self._put(self._folder / examples.NAME, chosen.model_dump_json().encode())
            self._write_page(run, dataset.classes)

    def _are_new(self, results: Results) -> bool:
        earlier = earlier_results(self._folder)
        return earlier is None or read_json(earlier.path) != json.loads(json_text(results.model_dump()))

    def _keep_earlier_results(self) -> None:
        """They become `results.N.json`, with their recipe."""
        path = self._folder / RESULTS_NAME
        if not path.exists():
            return
        for number in count(1):
            kept_results = self._folder / f"results.{number}.json"
            kept_recipe = self._folder / f"recipe.{number}.yaml"
            if not kept_results.exists() and not kept_recipe.exists():
                break
        shutil.copyfile(path, kept_results)
        earlier = earlier_results(self._folder)
        if earlier and earlier.search and (self._folder / RECIPE_NAME).exists():
            shutil.copyfile(self._folder / RECIPE_NAME, kept_recipe)

    def _remove_page(self) -> None:
        for figure in (self._folder / FIGURES_NAME).glob("[!.]*"):
            self._outputs.remove(figure)
        self._outputs.remove(self._folder / PAGE_NAME)

    def _write_page(self, run: ComparedRun, classes: list[str]) -> None:
        from slimlab.report.page import page_and_figures

        for note in font_notes([*classes, *run.results.variants]):
            self._progress.note(note)
        self._progress.begin("report")
        page, figures = page_and_figures([run])
        self._remove_page()
        for name, content in figures.items():
            self._put(self._folder / FIGURES_NAME / name, content)
        self._put(self._folder / PAGE_NAME, page.encode())
        self._progress.end(str(self._folder / PAGE_NAME))

    def _put(self, path: Path, content: bytes) -> None:
        if self._outputs.may_replace(path):
            self._outputs.write_bytes(path, content)
        elif not path.is_file() or path.read_bytes() != content:
            self._progress.note(f"{path} is not slimlab's and stays; move it and run again to get the run's")
