"""Colours, type, spacing and icons, on top of the Sun Valley theme."""

import tkinter as tk
from functools import cache
from tkinter import font, ttk

import sv_ttk
from PIL import Image, ImageDraw

PAGE, WELL, EDGE = "#1c1c1c", "#111111", "#4a4a4a"
TEXT, QUIET, ACCENT = "#fafafa", "#a8a8a8", "#57c8ff"
GOOD, DOUBT, BAD = "#5fd685", "#ffc933", "#ff7a7a"

BODY, SMALL, STRONG, TITLE, LARGE = "SunValleyBodyFont", "Small", "Strong", "Title", "Large"
POINTS = {BODY: 10, SMALL: 9, STRONG: 10, TITLE: 15, LARGE: 24}
"""The theme sizes its type in pixels, which would ignore the display's scaling."""
FAMILIES = ("Segoe UI", "Inter", "Noto Sans", "Open Sans", "Cantarell", "Ubuntu")
PIXELS_A_POINT = 96 / 72
"""On a display at 100%."""


def apply(root: tk.Tk) -> None:
    sv_ttk.set_theme("dark", root)
    root.update()  # the theme sets its colours on an event, and would undo ours
    for name, points in POINTS.items():
        weight = "normal" if name in (BODY, SMALL) else "bold"
        verb = "configure" if name == BODY else "create"
        root.tk.call("font", verb, name, "-family", family(), "-size", points, "-weight", weight)
    root.option_add("*TCombobox*Listbox.font", BODY)
    # On X11 Tk draws its own file dialog, with the theme's white names on a white list.
    listing = "%W.contents.icons.cHull.canvas"
    root.bind_class("TkFDialog", "<Map>", f"catch {{{listing} configure -background {WELL}}}")
    style = ttk.Style(root)
    for name in ("TButton", "Accent.TButton", "Toolbutton"):
        style.configure(name, padding=(px(10), px(3), px(10), px(4)), width=0)
    style.configure("Accent.TButton", font=STRONG, width=-11)
    style.configure("Toolbutton", foreground=ACCENT)
    for name in ("TRadiobutton", "Switch.TCheckbutton"):
        style.configure(name, padding=(0, px(3)))


def px(length: float) -> int:
    """A length at 100%, in this display's pixels."""
    return round(length * _scaling())


@cache
def _scaling() -> float:
    """Only the type knows it on every system."""
    em = font.nametofont(BODY).measure("\N{EM DASH}")
    return max(round(4 * em / (POINTS[BODY] * PIXELS_A_POINT)) / 4, 1)


@cache
def family() -> str:
    installed = set(font.families())
    usual = font.nametofont("TkDefaultFont").actual("family")
    return next((name for name in FAMILIES if name in installed), usual)


def label(parent: tk.Misc, text: str = "", face: str = BODY, colour: str = TEXT) -> ttk.Label:
    return ttk.Label(parent, text=text, font=face, foreground=colour, justify="left")


def paragraph(parent: tk.Misc, text: str = "", colour: str = QUIET, face: str = BODY) -> ttk.Label:
    """A label that takes the next line of its parent, and wraps to that width."""
    words = label(parent, text, face, colour)
    words.configure(wraplength=px(400))
    words.bind("<Configure>", lambda event: words.configure(wraplength=event.width))
    words.pack(fill="x")
    return words


# The app's few pictures, drawn at whatever size the display needs.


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
