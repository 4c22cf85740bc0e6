"""The commands. Results go to standard output and progress to standard error."""

import shutil
import sys
from pathlib import Path
from typing import Any

import click

import slimlab
from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.text import printable

_FORMAT_OF_SUFFIX = {".md": "markdown", ".csv": "csv", ".json": "json"}
_INTERRUPTED = 130

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
image_size_option = click.option("--image-size", type=int, help="Side of the square input, a multiple of 32.")


class _Commands(click.Group):
    """Turns expected errors into a line and an exit code."""

    def invoke(self, context: click.Context) -> Any:
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
        try:
            return super().invoke(context)
        except SlimlabError as error:
            message, code = str(error), error.exit_code
        except BrokenPipeError:
            raise
        except OSError as error:
            bad_path = isinstance(
                error, PermissionError | NotADirectoryError | IsADirectoryError | FileExistsError
            )
            message, code = str(error), InputError.exit_code if bad_path else SlimlabError.exit_code
        except KeyboardInterrupt:
            message, code = "interrupted; finished work is kept, and the same command goes on", _INTERRUPTED
        click.echo(f"Error: {printable(message)}", err=True)
        context.exit(code)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="slimlab")
def main() -> None:
    """Make object detectors small and fast, and measure the files that you will ship.

    Exit codes: 0 for success, 1 for a failed gate or run, 2 for bad input.
    """


@main.command()
@click.argument("recipe")
@click.option("--data", metavar="PATH", help="Labelled photos, in place of the recipe's.")
@click.option(
    "--set", "assignments", metavar="KEY=VALUE", multiple=True, help="Change the recipe: prune.ratio=0.7."
)
@click.option("--workdir", metavar="DIR", default=".", help="Where checkpoints/ and reports/ go.")
@click.option("--device", default="auto", show_default=True, help="auto, cpu, cuda or cuda:N.")
@click.option("--dry-run", is_flag=True, help="Check everything and list the stages, but run none.")
def run(recipe: str, assignments: tuple[str, ...], dry_run: bool, **options: Any) -> None:
    """Train, compress, export and measure each variant of a recipe.

    RECIPE is a YAML file, or the name of a shipped recipe such as sugarcane_slim0.6.
    """
    from slimlab.cli.progress import TerminalProgress
    from slimlab.cli.show import show_plan
    from slimlab.pipeline.recipe import parse_assignments
    from slimlab.report.comparison import compare_results
    from slimlab.report.formats import render

    with TerminalProgress() as progress:
        options |= {"changes": parse_assignments(assignments), "progress": progress}
        if dry_run:
            show_plan(slimlab.plan(recipe, **options))
            return
        results = slimlab.run(recipe, **options)
    click.echo(render(compare_results([results]), "table", _width()), nl=False)
    click.echo(f"Results: {results.path}")


@main.command()
@click.argument("results", nargs=-1)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["table", "markdown", "csv", "json"], case_sensitive=False),
    help="By default the one that the output file's name suggests, or else table.",
)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to a file.")
def compare(results: tuple[str, ...], format_name: str | None, output: Path | None) -> None:
    """Show runs with their ratios to the baseline and their Pareto front.

    RESULTS are results files or folders. The default is every run under reports/.
    """
    from slimlab.core.files import write_text
    from slimlab.report.formats import render
    from slimlab.report.results import RESULTS_NAME

    runs = slimlab.compare(*results)
    if output is None:
        click.echo(render(runs, format_name or "table", _width()), nl=False)
    elif output.exists() and (
        output.name == RESULTS_NAME or any(output.samefile(r.results.path) for r in runs)
    ):
        raise InputError(f"{output}: is a results file; choose another name for the comparison")
    else:
        write_text(output, render(runs, format_name or _FORMAT_OF_SUFFIX.get(output.suffix.lower(), "table")))


@main.command()
@click.argument("target")
@click.option("--max-size", required=True, metavar="SIZE", help="Like 500KB, 2MB or 1.5MiB.")
@click.option("--variant", help="Check only this variant's files.")
@click.option("--dtype", help="Check only fp32, fp16 or int8 files.")
@click.option("--runtime", help="Check only this runtime's files.")
def gate(target: str, **options: Any) -> None:
    """Exit with 1 if a model file is too large or missing.

    TARGET is a model file, or a results file or its folder, for every file that it names.
    """
    verdict = slimlab.gate(target, **options)
    for check in verdict.checks:
        click.echo(printable(f"{'pass' if check.passed else 'FAIL'}  {check.subject}: {check.detail}"))
    click.get_current_context().exit(0 if verdict.passed else 1)


@main.command("eval")
@click.argument("model")
@click.option("--data", required=True, metavar="PATH", help="Labelled photos.")
@click.option("--split", default="test", show_default=True, help="train, val or test.")
@click.option("--runtime", help="onnxruntime or openvino. By default the one of the file's format.")
@json_option
def evaluate(model: str, as_json: bool, **options: Any) -> None:
    """Score a checkpoint or an exported file on labelled photos."""
    from slimlab.cli.progress import TerminalProgress
    from slimlab.cli.show import show_evaluation

    with TerminalProgress() as progress:
        evaluation = slimlab.evaluate(model, progress=progress, **options)
    if as_json:
        click.echo(evaluation.model_dump_json(indent=1))
    else:
        show_evaluation(evaluation)


@main.command()
@click.argument("model")
@click.option("--classes", type=int, help="Number of classes of a built-in model.  [default: 1]")
@image_size_option
@json_option
def inspect(model: str, as_json: bool, **options: Any) -> None:
    """List a model's layers with their shapes, parameters and MACs.

    MODEL is a built-in name such as yolov4-tiny, a checkpoint or an exported file.
    """
    from slimlab.cli.show import show_inspection

    inspection = slimlab.inspect(model, **options)
    if as_json:
        click.echo(inspection.model_dump_json(indent=1))
    else:
        show_inspection(inspection)


@main.command()
@click.argument("checkpoint")
@image_size_option
@click.option("-o", "--output", required=True, metavar="FILE", help="The .onnx file to write.")
def export(checkpoint: str, output: str, image_size: int | None) -> None:
    """Fuse a checkpoint and write it as FP32 ONNX."""
    click.echo(slimlab.export(checkpoint, output, image_size=image_size))


def _width() -> int:
    return shutil.get_terminal_size((120, 24)).columns
