"""Draw the shipped card glyphs into templates/.

    python -m scripts.make_card_templates

Needs Debian's fonts-league-spartan, fonts-dejavu-core, fonts-liberation2, fonts-roboto-slab,
fonts-lato, fonts-arphic-bkai00mp and fonts-lxgw-wenkai, and the files of npm's
@fontsource/archivo-black in a folder of fonts.
"""

from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from templates.cards import CHARACTERS
from templates.cards.corners import TEMPLATE_SIZE, template_of

FOLDER = Path(__file__).parents[1] / "templates"
LATIN_FONTS = (
    "LeagueSpartan-Bold.otf",
    "DejaVuSans-Bold.ttf",
    "DejaVuSansMono.ttf",
    "DejaVuSerif-Bold.ttf",
    "LiberationSans-Bold.ttf",
    "LiberationSans-Regular.ttf",
    "LiberationSerif-Regular.ttf",
    "RobotoSlab-Bold.otf",
)
CHINESE_FONTS = ("bkai00mp.ttf", "LXGWWenKai-Bold.ttf")
HEAVY_FONTS = ("archivo-black-latin-400-normal.woff", "Lato-Black.ttf")
SIGN_FONTS = ("DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf", "LiberationSans-Regular.ttf")
CANVAS = 320


def blank(width=CANVAS):
    picture = Image.new("L", (width, CANVAS))
    return picture, ImageDraw.Draw(picture)


def written(text, font):
    picture, pen = blank(CANVAS * len(text))
    pen.text((picture.width / 2, CANVAS / 2), text, 255, ImageFont.truetype(font, 220), anchor="mm")
    return picture


def frame(width, stroke):
    """The white dragon: an upright, empty rectangle."""
    picture, pen = blank()
    pen.rectangle((60, 60, 60 + width, 260), outline=255, width=stroke)
    return picture


def posy():
    """The flower: three blooms on a stalk."""
    picture, pen = blank()
    for x, y in ((185, 105), (125, 140), (185, 175)):
        pen.circle((x, y), 42, fill=130, outline=255, width=12)
        pen.circle((x, y), 12, fill=255)
    pen.line((140, 175, 125, 260), fill=255, width=30)
    return picture


def angular(sign):
    """A suit's sign with straight sides, as stylised packs have them. Its right half is given."""
    stalk = [(0, -20), (6, -20), (8, 66), (44, 100), (0, 100)]
    halves = {
        "♣": [[(0, -100), (45, -52), (0, -5)], [(15, 15), (60, -35), (108, 15), (60, 62)], stalk],
        "♦": [[(0, -100), (100, 0), (0, 100)]],
        "♥": [[(0, -25), (55, -80), (110, -25), (0, 90)]],
        "♠": [[(0, -100), (105, 10), (95, 40), (60, 58), (30, 45), (0, 10)], stalk],
    }
    picture, pen = blank()
    for half, side in product(halves[sign], (-1, 1)):
        pen.polygon([(CANVAS / 2 + side * x, CANVAS / 2 + y) for x, y in half], fill=255)
    return picture


def drawings(character):
    if character.startswith("heavy "):
        return [written(character.removeprefix("heavy "), font) for font in HEAVY_FONTS]
    if character in "♣♦♥♠":
        return [angular(character), *(written(character, font) for font in SIGN_FONTS)]
    if character in ("frame", "posy"):
        return [frame(120, 15), frame(150, 20)] if character == "frame" else [posy()]
    if character in "中發白花":
        return [written(character, font) for font in CHINESE_FONTS]
    fonts = LATIN_FONTS if character.isascii() else LATIN_FONTS[1:]  # the first has no Cyrillic
    return [written(character, font) for font in fonts]


def glyph_row(character):
    templates = np.hstack(
        [template_of(np.asarray(picture.reduce(4))) for picture in drawings(character)]
    )
    return np.pad(templates, ((0, 0), (0, len(LATIN_FONTS) * TEMPLATE_SIZE - templates.shape[1])))


def main():
    Image.fromarray(np.vstack([*map(glyph_row, CHARACTERS)])).save(FOLDER / "cards" / "glyphs.png")


if __name__ == "__main__":
    main()
