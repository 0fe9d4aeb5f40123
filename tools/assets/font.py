#!/usr/bin/python3
"""Usage: font.py NotoSans-Regular.ttf places.bin OUT

Writes OUT/font.jpg, an atlas of signed distances, and OUT/font.bin, its index, as src/view/font.c
reads them. They hold Latin, Greek, Cyrillic and every other letter in the list of places.
"""

import struct
import sys
import unicodedata
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

ATLAS_SIZE = (1024, 480)
EM_TEXELS = 32
REACH_TEXELS = 4  # black is this far outside a letter, and white this far inside
DOT_RADIUS_TEXELS = 5
FINE = 8  # outlines are traced this many times finer than the atlas
LATIN = [*range(0x20, 0x7F), *range(0xA0, 0x180), *range(0x218, 0x21C)]
PLACE_RECORD_SIZE = 20  # see places.py
GREEK = [0x386, 0x388, 0x389, 0x38A, 0x38C, *range(0x38E, 0x3A2), *range(0x3A3, 0x3CF)]
CYRILLIC = [*range(0x400, 0x460), 0x490, 0x491]
MARKS = "–‘’“”′″"


class Glyph(NamedTuple):
    code: int
    image: Image.Image
    left: int  # from the pen, which is on the baseline; y runs down
    top: int
    advance: float


def distance_field(fine: Image.Image) -> Image.Image:
    ink = np.asarray(fine) > 127
    down = np.argwhere(ink[1:] != ink[:-1]) + (1, 0.5)
    across = np.argwhere(ink[:, 1:] != ink[:, :-1]) + (0.5, 1)
    outline = np.concatenate([down, across, [(1e6, 1e6)]]) / FINE
    inside = ink[FINE // 2::FINE, FINE // 2::FINE]
    y, x = np.indices(inside.shape)[..., None] + 0.5
    distance = np.hypot(y - outline[:, 0], x - outline[:, 1]).min(axis=-1)
    level = 0.5 + np.where(inside, distance, -distance) / (2 * REACH_TEXELS)
    return Image.fromarray(np.rint(255 * level.clip(0, 1)).astype(np.uint8))


def trace(font: ImageFont.FreeTypeFont, code: int) -> Glyph:
    box = font.getbbox(chr(code), anchor="ls")
    left, top = (int(edge // FINE) - REACH_TEXELS for edge in box[:2])
    right, bottom = (int(-(-edge // FINE)) + REACH_TEXELS for edge in box[2:])
    fine = Image.new("L", ((right - left) * FINE, (bottom - top) * FINE))
    ImageDraw.Draw(fine).text((-left * FINE, -top * FINE), chr(code), 255, font, anchor="ls")
    return Glyph(code, distance_field(fine), left, top, font.getlength(chr(code)) / FINE)


def dot() -> Glyph:
    """A marker's pin, centred on the pen. The font's own bullet is neither that nor round."""
    half = DOT_RADIUS_TEXELS + REACH_TEXELS
    fine = Image.new("L", (2 * half * FINE, 2 * half * FINE))
    near, far = REACH_TEXELS * FINE, fine.width - 1 - REACH_TEXELS * FINE
    ImageDraw.Draw(fine).ellipse((near, near, far, far), 255)
    return Glyph(ord("●"), distance_field(fine), -half, -half, 0)


def letter_and_accent(code: int) -> list[int]:
    """The two characters that Unicode takes for the same as this one, or zeros."""
    parts = unicodedata.decomposition(chr(code)).split()
    is_pair = len(parts) == 2 and not parts[0].startswith("<")
    return [int(part, 16) for part in parts] if is_pair else [0, 0]


def text_of_places(path: Path) -> str:
    places = path.read_bytes()
    count, = struct.unpack_from("<I", places)
    return places[4 + count * PLACE_RECORD_SIZE:].decode("utf-8")


def main(font_path: str, places_path: Path, out: Path) -> None:
    font = ImageFont.truetype(font_path, EM_TEXELS * FINE, layout_engine=ImageFont.Layout.BASIC)
    letters = set(text_of_places(places_path) + MARKS)
    codes = {*LATIN, *GREEK, *CYRILLIC, *(ord(one) for one in letters if one.isprintable())}
    glyphs = [dot(), *(trace(font, code) for code in sorted(codes))]
    glyphs.sort(key=lambda glyph: -glyph.image.height)

    atlas = Image.new("L", ATLAS_SIZE)
    records = {}
    x = y = shelf_bottom = 0
    for glyph in glyphs:
        if x + glyph.image.width > atlas.width:
            x, y = 0, shelf_bottom
        shelf_bottom = max(shelf_bottom, y + glyph.image.height)
        atlas.paste(glyph.image, (x, y))
        records[glyph.code] = struct.pack("<3H2B2b3H", glyph.code, x, y, *glyph.image.size,
                                          glyph.left, glyph.top, round(glyph.advance * 64),
                                          *letter_and_accent(glyph.code))
        x += glyph.image.width
    if shelf_bottom > atlas.height:
        sys.exit(f"font.py: the atlas needs {shelf_bottom} rows; enlarge it here and in font.h")
    atlas.save(out / "font.jpg", quality=90, optimize=True)
    (out / "font.bin").write_bytes(b"".join(records[code] for code in sorted(records)))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
