"""The installed font that writes users' names into pictures."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from unicodedata import east_asian_width

from PIL import ImageFont

# Of Linux, Windows and macOS. Pillow looks for each in the system's font folders.
_WITH_CHINESE = (
    "NotoSansCJK-Regular.ttc",
    "NotoSansCJK-VF.ttc",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "msyh.ttc",
    "simhei.ttf",
    "Hiragino Sans GB.ttc",
    "Arial Unicode.ttf",
)


@cache
def chinese_font_file() -> str | None:
    """The file of an installed font that has Chinese characters, if there is one."""
    for name in _WITH_CHINESE:
        with suppress(OSError):
            return str(ImageFont.truetype(name).path)
    return None


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """The font with Chinese characters, or else Pillow's own."""
    file = chinese_font_file()
    return ImageFont.truetype(file, size) if file else ImageFont.load_default(size)


def font_notes(names: Iterable[str]) -> list[str]:
    """What to tell the user before such names are drawn, if anything."""
    wide = [name for name in names if "W" in map(east_asian_width, name)]
    if not wide or chinese_font_file():
        return []
    return [f"no installed font has '{wide[0]}', so PNG and JPEG files cannot show it; install Noto Sans CJK"]
