"""The command line's entry. Results go to standard output and progress to standard error."""

import sys
from typing import Any

import click

from slimlab.cli import data_commands, model_commands, report_commands, run_commands, setup_commands
from slimlab.core.errors import BAD_PATH_ERRORS, InputError, SlimlabError
from slimlab.core.interrupts import interruptible
from slimlab.core.text import printable

_INTERRUPTED_EXIT_CODE = 130


class _ErrorHandlingGroup(click.Group):
    """Turns expected errors into a line and an exit code."""

    def invoke(self, context: click.Context) -> Any:
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
        try:
            with interruptible():
                return super().invoke(context)
        except SlimlabError as error:
            message = str(error)
            code = error.exit_code
        except BrokenPipeError:
            raise
        except OSError as error:
            message = str(error)
            code = InputError.exit_code if error.errno in BAD_PATH_ERRORS else SlimlabError.exit_code
        except KeyboardInterrupt:
            message = "interrupted; finished work is kept, and the same command goes on"
            code = _INTERRUPTED_EXIT_CODE
        click.echo(f"Error: {printable(message)}", err=True)
        context.exit(code)


@click.group(
    cls=_ErrorHandlingGroup,
    commands=[
        *run_commands.COMMANDS,
        *data_commands.COMMANDS,
        *model_commands.COMMANDS,
        *report_commands.COMMANDS,
        *setup_commands.COMMANDS,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="slimlab")
def main() -> None:
    """Make object detectors small and fast, and measure the files that you will ship.

    Exit codes: 0 for success, 1 for a failed gate, budget or run, 2 for bad input.
    """
