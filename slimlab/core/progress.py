"""How lower layers tell of their progress without printing."""


class Progress:
    """Hears nothing. The command line passes a subclass that draws bars."""

    def begin(self, title: str) -> None:
        """A piece of work starts."""

    def update(self, done: int, total: int, detail: str = "") -> None:
        """`total` can change on the way, when a training's length follows its data."""

    def end(self, summary: str) -> None:
        """The piece of work is over."""

    def note(self, message: str) -> None:
        """Something that the user should know."""
