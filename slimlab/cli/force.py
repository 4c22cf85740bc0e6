"""The option of every command that could replace a file."""

import click

force = click.option(
    "--force", is_flag=True, help="Replace files that this command did not write. Inputs are never replaced."
)
