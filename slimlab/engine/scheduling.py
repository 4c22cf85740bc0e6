"""Runs the variants of a plan, in turn or side by side, and decides what one's failure means for the rest."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from slimlab.core.errors import SlimlabError
from slimlab.core.progress import Progress
from slimlab.engine.step import Step
from slimlab.recipe.plan import VariantPlan
from slimlab.training.ranks import world_size

StepsOf = Callable[[str], list[Step]]  # of the earlier variant of that name
RunVariant = Callable[[VariantPlan, StepsOf], list[Step]]


class VariantScheduler:
    def __init__(
        self, variants: Sequence[VariantPlan], failures: dict[str, str] | None, progress: Progress
    ) -> None:
        """With `failures`, a variant that fails is entered there, and the others go on."""
        self._variants = variants
        self._failures = failures
        self._progress = progress
        self._steps: dict[str, Future[list[Step]]] = {variant.name: Future() for variant in variants}

    def run(self, run_variant: RunVariant, side_by_side: bool) -> list[Step]:
        """The steps of the variants that finished, in the plan's order."""
        if side_by_side:
            self._run_in_threads(run_variant)
        else:
            for variant in self._variants:
                self._run_one(run_variant, variant)

        steps = []
        for future in self._steps.values():
            if not future.exception():
                steps += future.result()
        return steps

    def _run_in_threads(self, run_variant: RunVariant) -> None:
        pool = ThreadPoolExecutor(len(self._variants))
        try:
            running = [pool.submit(self._run_one, run_variant, variant) for variant in self._variants]
            for future in running:
                future.result()
        finally:
            pool.shutdown(wait=False)  # Ctrl-C must not wait for the threads

    def _run_one(self, run_variant: RunVariant, variant: VariantPlan) -> None:
        future = self._steps[variant.name]
        try:
            future.set_result(run_variant(variant, self._wait_for))
        except Exception as error:
            future.set_exception(error)
            if self._failures is None or _ends_the_run(error):
                raise
            self._failures[variant.name] = describe_failure(error)
            self._progress.note(f"{variant.name}: failed: {self._failures[variant.name]}")

    def _wait_for(self, name: str) -> list[Step]:
        if self._steps[name].exception():
            raise SlimlabError(f"it takes its length from {name}, which failed")
        return self._steps[name].result()


def describe_failure(error: Exception) -> str:
    """An error that is not slimlab's own needs its type to be understood."""
    if isinstance(error, SlimlabError):
        return str(error)
    return f"{type(error).__name__}: {error}"


def _ends_the_run(error: Exception) -> bool:
    if isinstance(error, OSError):  # a full disk would fail every variant
        return True
    # After an error that not all processes of a torchrun share, they are out of step.
    return world_size() > 1 and not isinstance(error, SlimlabError)
