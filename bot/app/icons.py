"""The app's few pictures, drawn at whatever size the display needs."""

from PIL import Image, ImageDraw

GRID = 256
"""They are drawn this large and reduced, which smooths their edges."""
INK = "#111111"
TICK = (((74, 134), (112, 172), (184, 92)),)
CROSS = (((86, 86), (170, 170)), ((170, 86), (86, 170)))
BARS = (((102, 86), (102, 170)), ((154, 86), (154, 170)))

Strokes = tuple[tuple[tuple[int, int], ...], ...]


def logo(size: int) -> Image.Image:
    """Two cards, the front one with a diamond."""
    image = Image.new("RGBA", (GRID, GRID))
    for angle, shift, colour in ((16, -34, "#2f60d8"), (-10, 30, "#fafafa")):
        card = Image.new("RGBA", image.size)
        pen = ImageDraw.Draw(card)
        pen.rounded_rectangle((58, 28, 198, 228), 20, colour, "#57c8ff", 7)
        pen.polygon(((128, 72), (168, 128), (128, 184), (88, 128)), "#2f60d8")
        image.alpha_composite(card.rotate(angle, Image.Resampling.BICUBIC, translate=(shift, 0)))
    return image.resize((size, size), Image.Resampling.LANCZOS)


def badge(strokes: Strokes, colour: str, size: int) -> Image.Image:
    """A sign on a disc, so that a verdict does not rest on colour alone."""
    image = Image.new("RGBA", (GRID, GRID))
    pen = ImageDraw.Draw(image)
    pen.ellipse((4, 4, GRID - 4, GRID - 4), colour)
    for stroke in strokes:
        pen.line(stroke, INK, 26)
        for point in stroke:
            pen.circle(point, 12, INK)
    return image.resize((size, size), Image.Resampling.LANCZOS)
