"""Text that came from users' files."""

import unicodedata


def tidy(name: str) -> str:
    """Without space around it, and with accents composed, which macOS stores apart."""
    return unicodedata.normalize("NFC", name.strip())


def folded(name: str) -> str:
    """Equal for names that people would take to be the same."""
    return tidy(name).casefold()


def printable(text: str) -> str:
    """Control characters written out as escapes, so that a name cannot move the cursor or break a row."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
