"""The commands that help a shell and an editor: `completion` and `schema`."""

import json

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes commands, options, recipes and models.

    For bash, put this line in ~/.bashrc: eval "$(slimlab completion bash)"
    """
    completion_class = get_completion_class(shell)
    assert completion_class is not None
    completer = completion_class(context.find_root().command, {}, "slimlab", "_SLIMLAB_COMPLETE")
    click.echo(completer.source())


@click.command()
def schema() -> None:
    """Print the JSON Schema of recipes, with which an editor checks and completes them."""
    from slimlab.recipe.schema import recipe_schema

    click.echo(json.dumps(recipe_schema(), indent=1))


COMMANDS = [completion, schema]
