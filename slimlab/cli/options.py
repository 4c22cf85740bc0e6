"""Options that several commands share."""

import shutil
from collections.abc import Callable, Iterable
from glob import escape
from pathlib import Path

import click
from click.shell_completion import CompletionItem

import slimlab

PATH = click.Path(readable=False)  # any text, which a shell completes as a file
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
image_size = click.option("--image-size", type=int, help="Side of the square input, a multiple of 32.")
workdir = click.option(
    "--workdir", type=PATH, metavar="DIR", default=".", help="Where checkpoints/ and reports/ are."
)
device = click.option("--device", default="auto", show_default=True, help="auto, cpu, cuda or cuda:N.")
runtime = click.option(
    "--runtime",
    help="onnxruntime, onnxruntime:cuda, openvino or ncnn. By default the one of the file's format.",
)
assignments = click.option(
    "--set", "assignments", metavar="KEY=VALUE", multiple=True, help="Change a setting: image_size=256."
)
max_size = click.option("--max-size", metavar="SIZE", help="Like 500KB, 2MB or 1.5MiB.")
max_macs = click.option("--max-macs", metavar="COUNT", help="Like 150M or 0.2G.")
max_latency = click.option("--max-latency", metavar="TIME", help="Like 2ms.")
max_ap_drop = click.option(
    "--max-ap-drop", metavar="POINTS", type=float, help="Of AP50, against the baseline."
)
min_ap50 = click.option("--min-ap50", metavar="POINTS", type=float, help="From 0 to 100.")
force = click.option("--force", is_flag=True, help="Replace a file that this command did not write.")


def _names_or_none(
    _context: click.Context, _option: click.Parameter, names: tuple[str, ...]
) -> list[str] | None:
    return list(names) or None


def _row_filter(flag: str, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(flag, multiple=True, callback=_names_or_none, help=f"{help} Can be repeated.")


only_variant = _row_filter("--variant", "Only this variant's files.")
only_dtype = _row_filter("--dtype", "Only fp32, fp16 or int8 files.")
only_runtime = _row_filter("--runtime", "Only this runtime's files.")


class StrictCommand(click.Command):
    """Refuses an option that is given twice and takes one value. click would keep the last in silence."""

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        _, _, given = self.make_parser(context).parse_args(list(arguments))
        for option in given:
            takes_one = isinstance(option, click.Option) and not option.multiple and not option.is_flag
            if takes_one and given.count(option) > 1 and not context.resilient_parsing:
                raise slimlab.InputError(f"{option.opts[-1]} is given more than once; it takes one value")
        return super().parse_args(context, arguments)


def _use_factory(_context: click.Context, _option: click.Parameter, factory: str | None) -> None:
    if factory:
        slimlab.use_factory(factory)


factory = click.option(
    "--factory",
    metavar="FILE.py:FUNCTION",
    expose_value=False,
    callback=_use_factory,
    help="The code that builds a checkpoint of your own network.",
)


def _names_or_files(names: Iterable[str], typed: str) -> list[CompletionItem]:
    """A shell completes either names or files. Files win if one starts with what was typed."""
    matching = [CompletionItem(name) for name in names if typed and name.startswith(typed)]
    if matching and not any(Path().glob(f"{escape(typed)}*")):
        return matching
    return [CompletionItem(typed, type="file")]


def complete_model(_context: click.Context, _argument: click.Parameter, typed: str) -> list[CompletionItem]:
    """Completes a built-in model's name, or a file."""
    from slimlab.models.spec import BUILTIN_MODELS

    return _names_or_files(BUILTIN_MODELS, typed)


def complete_recipe(_context: click.Context, _argument: click.Parameter, typed: str) -> list[CompletionItem]:
    """Completes a shipped recipe's name, or a file."""
    from slimlab.recipe.file import shipped_recipes

    return _names_or_files(shipped_recipes(), typed)


def terminal_width() -> int:
    """In characters; 120 where the output is not a terminal."""
    return shutil.get_terminal_size((120, 24)).columns
