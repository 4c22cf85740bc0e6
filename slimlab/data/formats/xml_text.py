"""XML from users: no entities, and limits on size and nesting."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml.ElementTree import XMLParser

from slimlab.core.errors import InputError
from slimlab.core.files import read_bytes
from slimlab.data.problems import Place

MAX_BYTES = 2**28
MAX_DEPTH = 32
_LINE = "line number"  # no attribute can have this name


class _Builder(TreeBuilder):
    def __init__(self) -> None:
        super().__init__()
        self.depth, self.reader = 0, XMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str]) -> Element:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise ValueError(f"nested past the limit of {MAX_DEPTH} levels")
        return super().start(tag, attributes | {_LINE: str(self.reader.parser.CurrentLineNumber)})

    def end(self, tag: str) -> Element:
        self.depth -= 1
        return super().end(tag)


def read_xml(path: Path) -> Element:
    reader = _Builder().reader
    try:
        reader.feed(read_bytes(path, MAX_BYTES))
        return reader.close()
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{path}: not valid XML: {error}") from None


def place_of(element: Element, path: Path) -> Place:
    return Place(path, int(element.attrib[_LINE]))
