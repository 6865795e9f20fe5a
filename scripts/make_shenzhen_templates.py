"""Draw the shipped SHENZHEN I/O glyphs into templates/shenzhen/.

    python -m scripts.make_shenzhen_templates

Needs Debian's fonts-league-spartan, fonts-dejavu-core, fonts-arphic-bkai00mp and fonts-lxgw-wenkai.
"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.games.shenzhen.corners import SLACK, shape_of

FOLDER = Path(__file__).parents[1] / "templates" / "shenzhen"
NUMBER_FONTS = ("LeagueSpartan-Bold.otf", "DejaVuSans-Bold.ttf")
DRAGON_FONTS = ("bkai00mp.ttf", "LXGWWenKai-Bold.ttf")
CANVAS = 320
OVERSAMPLING = 10


def blank():
    picture = Image.new("L", (CANVAS, CANVAS))
    return picture, ImageDraw.Draw(picture)


def written(character, font):
    picture, pen = blank()
    pen.text((CANVAS / 2, CANVAS / 2), character, 255, ImageFont.truetype(font, 220), anchor="mm")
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


def drawings():
    return {
        **{digit: [written(digit, font) for font in NUMBER_FONTS] for digit in "123456789"},
        "rD": [written("中", font) for font in DRAGON_FONTS],
        "gD": [written("發", font) for font in DRAGON_FONTS],
        "bD": [frame(120, 15), frame(150, 20)],
        "FL": [posy()],
    }


def look(drawing):
    ink = np.asarray(drawing.reduce(OVERSAMPLING), np.float32)
    return shape_of(ink)[SLACK:-SLACK, SLACK:-SLACK]


def main():
    for label, pictures in drawings().items():
        Image.fromarray(np.hstack([look(picture) for picture in pictures])).save(
            FOLDER / f"{label}.png"
        )


if __name__ == "__main__":
    main()
