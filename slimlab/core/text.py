"""Showing text that came from users' files."""


def printable(text: str) -> str:
    """Control characters written out as escapes, so that a name cannot move the cursor or break a row."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
