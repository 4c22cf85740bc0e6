"""XML from users: in the encoding that it states, with no entities, and limits on size and nesting."""

import codecs
import re
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml.ElementTree import XMLParser

from slimlab.core.errors import InputError
from slimlab.core.files import read_bytes
from slimlab.data.problems import Place

MAX_BYTES = 2**28
MAX_DEPTH = 32
_LINE = "line number"  # no attribute can have this name
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.:-]+)""")
# How a file states its encoding before its declaration can be read (XML 1.0, appendix F).
_ENCODING_BY_START = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    b"<\0": "UTF-16-LE",
    b"\0<": "UTF-16-BE",
}
# Windows writes these names for its own, larger character sets.
_SUPERSETS = {"gb2312": "gbk", "shift_jis": "cp932", "shift-jis": "cp932", "windows-31j": "cp932"}


class _Builder(TreeBuilder):
    def __init__(self) -> None:
        super().__init__()
        self.depth = 0
        self.reader = XMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str]) -> Element:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise ValueError(f"nested past the limit of {MAX_DEPTH} levels")
        return super().start(tag, attributes | {_LINE: str(self.reader.parser.CurrentLineNumber)})

    def end(self, tag: str) -> Element:
        self.depth -= 1
        return super().end(tag)


def read_xml(path: Path) -> Element:
    text = _decoded(path)
    reader = _Builder().reader
    try:
        reader.feed(text)
        return reader.close()
    except (ParseError, ValueError) as error:
        raise InputError(f"{path}: not valid XML: {error}") from None


def place_of(element: Element, path: Path) -> Place:
    return Place(path, int(element.attrib[_LINE]))


def _decoded(path: Path) -> str:
    """The parser cannot decode GBK, Shift-JIS or other encodings of several bytes a character itself."""
    content = read_bytes(path, MAX_BYTES)
    encoding = _stated_encoding(content)
    try:
        return content.decode(_SUPERSETS.get(encoding.lower(), encoding))
    except LookupError:
        raise InputError(f"{path}: states the unknown encoding '{encoding}'; save it as UTF-8") from None
    except UnicodeError:
        raise InputError(
            f"{path}: its encoding is not {encoding.removesuffix('-sig')}; save it as UTF-8, "
            'or state its encoding in the first line, as in <?xml version="1.0" encoding="GBK"?>'
        ) from None


def _stated_encoding(content: bytes) -> str:
    for start, encoding in _ENCODING_BY_START.items():
        if content.startswith(start):
            return encoding
    declared = _DECLARED_ENCODING.match(content)
    return declared[1].decode() if declared else "UTF-8"
