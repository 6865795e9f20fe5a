"""Wordle boards drawn for the tests, and the things that happen to screenshots."""

import random
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib import resources
from string import ascii_lowercase

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.vision.reading import Unreadable
from solver.wordle import marks, parse

PYGAME_FONT = str(resources.files("pygame") / "freesansbold.ttf")
ALPHABET = "abcde=BYBBB fghij=GBBBB klmno=BBGBB pqrst=BBBBG uvwxy=BGBBB"
OVERSAMPLING = 2
ARROW = [(0, 0), (0, 16), (4, 13), (7, 19), (9, 18), (7, 12), (12, 12)]


@dataclass(frozen=True)
class Style:
    page: str = "#ffffff"
    ink: str = "#000000"
    outline: str = "#d3d6da"
    blank: str | None = None
    right: str = "#6aaa64"
    elsewhere: str = "#c9b458"
    absent: str = "#787c7e"
    font: str | None = PYGAME_FONT
    """None for Pillow's own."""
    font_size: int = 32
    width: int = 62
    height: int = 62
    gap: int = 5
    border: int = 2
    radius: int = 0
    margin: int = 50
    shadow: int = 0
    stroke: int = 0
    gradient: float = 0.0
    """How much darker a tile is at its foot."""

    def box(self, row, column):
        left = self.margin + column * (self.width + self.gap)
        top = self.margin + row * (self.height + self.gap)
        return left, top, left + self.width, top + self.height


LIGHT = Style()
DARK = Style("#121213", "#f8f8f8", "#3a3a3c", None, "#538d4e", "#b59f3b", "#3a3a3c")
CONTRAST = Style(right="#f5793a", elsewhere="#85c0f9")
THEMES = (LIGHT, DARK, CONTRAST, replace(DARK, right=CONTRAST.right, elsewhere=CONTRAST.elsewhere))
HELLO_WORDL = replace(
    Style("#eeeeee", "#000000", "#969696", None, "#57ac78", "#e9c601", "#a2a2a2"),
    font_size=28,
    width=40,
    height=40,
    gap=4,
)


@cache
def _font(path, size):
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


def draw(board="", typed="", style=LIGHT, rows=6, columns=5, printed=None):
    """A BGR picture of a board given in notation. `printed` swaps letters for others."""
    fills = {"G": style.right, "Y": style.elsewhere, "B": style.absent}
    clues = parse(board, rows=rows).clues
    tiles = [pair for clue in clues for pair in zip(clue.word, clue.marks, strict=True)]
    tiles += [(letter, None) for letter in typed] + [("", None)] * rows * columns
    size = [OVERSAMPLING * (end + style.margin) for end in style.box(rows - 1, columns - 1)[2:]]
    picture = Image.new("RGB", size, style.page)
    pen = ImageDraw.Draw(picture)
    font = _font(style.font, OVERSAMPLING * style.font_size)
    for index, (letter, mark) in enumerate(tiles[: rows * columns]):
        left, top, right, bottom = (OVERSAMPLING * v for v in style.box(*divmod(index, columns)))
        pen.rounded_rectangle(
            (left, top, right - 1, bottom - 1),
            OVERSAMPLING * style.radius,
            fill=fills.get(mark, style.blank),
            outline=fills.get(mark, style.outline),
            width=OVERSAMPLING * style.border,
        )
        baseline = ((left + right) / 2, (top + bottom - font.getbbox("H", anchor="ls")[1]) / 2)
        if style.gradient:
            shade = Image.linear_gradient("L").resize((right - left, bottom - top))
            picture.paste("black", (left, top), shade.point(lambda level: level * style.gradient))
        write = partial(
            pen.text, text=(printed or {}).get(letter, letter).upper(), font=font, anchor="ms"
        )
        if style.shadow or style.stroke:
            behind = [place + OVERSAMPLING * style.shadow for place in baseline]
            write(behind, fill="black", stroke_width=OVERSAMPLING * style.stroke)
        write(baseline, fill="#ffffff" if mark else style.ink)
    return cv2.cvtColor(np.asarray(picture.reduce(OVERSAMPLING)), cv2.COLOR_RGB2BGR)


def random_game(rng: random.Random, length=5, rows=6):
    """The notation and typed letters of a game played with random letters."""

    def word():
        return "".join(rng.choices(ascii_lowercase, k=length))

    secret, played = word(), rng.randint(0, rows)
    board = " ".join(f"{guess}={marks(guess, secret)}" for guess in (word() for _ in range(played)))
    return board, word()[: rng.randint(0, length)] if played < rows else ""


def outcome(reader, picture):
    """The notation and typed letters that are read, or None for a refusal."""
    try:
        sheet = reader.read(picture).position
    except Unreadable:
        return None
    return str(sheet), sheet.typed


def rescaled(picture, factor):
    method = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    return cv2.resize(picture, None, fx=factor, fy=factor, interpolation=method)


def jpeg(picture, quality):
    _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return cv2.imdecode(data, cv2.IMREAD_COLOR)


def shifted(picture, gain=1.0, offset=0.0, gamma=1.0):
    """Gain and offset may differ by channel."""
    levels = 255 * np.linspace(0, 1, 256)[:, None] ** gamma * np.ones(3) * gain + offset
    return cv2.LUT(picture, levels.clip(0, 255).round().astype(np.uint8)[None])


TINTS = {
    "night light": partial(shifted, gain=(0.55, 0.8, 1)),
    "HDR": partial(shifted, gain=1.12, gamma=0.8),
    **{
        f"{name} {step:+}": partial(shifted, offset=step * np.eye(3)[channel])
        for channel, name in enumerate(("blue", "green", "red"))
        for step in (40, -40)
    },
}


def faded(picture, share):
    """With this share of its colour left."""
    grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return cv2.addWeighted(picture, share, grey, 1 - share, 0)


HARSH_TINTS = {
    **{f"{share:.0%} of its colour": partial(faded, share=share) for share in (0, 0.15, 0.3, 0.5)},
    **{
        f"red, green, blue times {red}, {green}, {blue}": partial(shifted, gain=(blue, green, red))
        for red, green, blue in (
            *((1, 0.85, 0.65), (1, 0.75, 0.45), (1, 0.65, 0.25), (1, 0.55, 0.1), (1, 0.5, 0)),
            *((1, 0.35, 0), (1, 1, 0.4), (0.7, 0.85, 1), (0.7, 1, 0.7), (1, 0.7, 1)),
        )
    },
    "grey under a night light": lambda picture: shifted(faded(picture, 0), (0.5, 0.8, 1)),
}
"""A picture may well be refused under these."""


def tinted_board(seed):
    """A board of one to three colours under a random tint, its notation, and the tint's name."""
    rng = random.Random(seed)

    def each(low, high):
        return np.array([rng.uniform(low, high) for _ in range(3)])

    veil, warmth = rng.uniform(0.05, 0.45), rng.random()
    tints = {
        "night light": partial(shifted, gain=(1 - 0.75 * warmth, 1 - 0.35 * warmth, 1)),
        "gain": partial(shifted, gain=each(0.55, 1.15)),
        "offset": partial(shifted, offset=each(-55, 55)),
        "curve": partial(shifted, gamma=np.exp(each(-0.55, 0.55))),
        "veil": partial(shifted, gain=1 - veil, offset=veil * each(0, 255)),
        "all at once": partial(
            shifted, gain=each(0.7, 1.1), offset=each(-30, 30), gamma=np.exp(each(-0.4, 0.4))
        ),
        "faded": partial(faded, share=rng.uniform(0.1, 0.8)),
        "inverted": lambda picture: 255 - picture,
    }
    marks = rng.choice(["BBBBB", "GGGGG", "YYYYY", "BBGBB", "BYBBB", "YYGGG", "BYBBG", "BYBBG"])
    name, board = [*tints][seed % len(tints)], f"crane={marks}"
    picture = tints[name](draw(board, style=rng.choice(THEMES)))
    return (jpeg(picture, rng.randint(40, 95)) if rng.random() < 0.4 else picture), board, name


def covered(picture, box, colour):
    left, top, right, bottom = (max(int(edge), 0) for edge in box)
    picture = picture.copy()
    picture[top:bottom, left:right] = colour
    return picture


def with_pointer(picture, x, y):
    arrow = np.array([ARROW], np.int32) + np.array([x, y], np.int32)
    picture = cv2.fillPoly(picture.copy(), arrow, (255, 255, 255))
    return cv2.polylines(picture, arrow, True, (0, 0, 0))


def with_tile_moved(picture, box, dx=0, dy=0, squash=1.0):
    """One frame of a tile's shake, bounce or flip."""
    left, top, right, bottom = box
    height = max(round((bottom - top) * squash), 1)
    tile = cv2.resize(picture[top:bottom, left:right], (right - left, height))
    picture = covered(picture, box, picture[0, 0])
    top += dy + (bottom - top - height) // 2
    picture[top : top + height, left + dx : right + dx] = tile
    return picture


def damaged(picture, style, rng: random.Random):
    """The picture after one mishap, and that mishap's name."""
    height, width = picture.shape[:2]
    x, y = rng.randrange(width), rng.randrange(height)
    across, down = rng.randint(30, 300), rng.randint(20, 200)
    box = (x - across, y - down, x + across, y + down)
    tile = style.box(rng.randrange(6), rng.randrange(5))
    fade = rng.uniform(0.05, 0.9)
    noise = np.random.default_rng(x)
    mishaps = {
        "blank pop-up": lambda: covered(picture, box, picture[0, 0]),
        "pop-up": lambda: covered(picture, box, [rng.randrange(256) for _ in range(3)]),
        "toast": lambda: covered(picture, (x - 70, y - 22, x + 70, y + 22), 255 - picture[0, 0]),
        "pointer": lambda: with_pointer(picture, x, y),
        "flip": lambda: with_tile_moved(picture, tile, squash=rng.random()),
        "bounce": lambda: with_tile_moved(picture, tile, rng.randint(-4, 4), -rng.randint(0, 30)),
        "dimmed": lambda: shifted(picture, fade),
        "faded": lambda: shifted(picture, fade, 255 * (1 - fade)),
        "top cut": lambda: picture[y // 2 :],
        "bottom cut": lambda: picture[: y + 1],
        "side cut": lambda: picture[:, x // 3 :],
        "shrunk": lambda: rescaled(picture, rng.uniform(0.2, 0.7)),
        "jpeg": lambda: jpeg(picture, rng.randint(5, 60)),
        "blur": lambda: cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.5, 4)),
        "grain": lambda: noise.normal(picture, 15 * fade).clip(0, 255).astype(np.uint8),
    }
    name = rng.choice(list(mishaps))
    return mishaps[name](), name
