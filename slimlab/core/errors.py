"""Errors whose message is meant for the user: it names the file or key, the cause and the fix."""

import errno
from collections.abc import Iterable
from difflib import get_close_matches

# What the user can mend by naming another path, unlike a full disk.
BAD_PATH_ERRORS = {
    errno.EACCES,
    errno.EEXIST,
    errno.EISDIR,
    errno.ELOOP,
    errno.ENAMETOOLONG,
    errno.ENOTDIR,
    errno.EPERM,
    errno.EROFS,
}


class SlimlabError(Exception):
    """Work that could not be finished, as on a NaN loss or a full disk. The command line exits with 1.

    Every error of slimlab's own is of this kind, and its message is one line for the user.

    Example:
        >>> try:
        ...     slimlab.run("first.yaml")
        ... except slimlab.SlimlabError as error:
        ...     print(error)
    """

    exit_code = 1


class InputError(SlimlabError):
    """A bad recipe, path, option or data file. The command line exits with 2.

    Example:
        >>> try:
        ...     slimlab.cache("nowhere")
        ... except slimlab.InputError as error:
        ...     print(error)
        nowhere: no such folder
    """

    exit_code = 2


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or all of them."""
    names = list(known)
    close = get_close_matches(word, names, n=1)
    return f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(names)}"
