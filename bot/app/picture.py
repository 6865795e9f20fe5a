"""A screenshot with the reading drawn on it. It can be pointed at, by mouse or by keyboard."""

import tkinter as tk
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageTk

from bot.app import theme, words
from bot.app.outlines import Bar
from bot.app.theme import px
from bot.vision.annotate import SURE_CONFIDENCE
from bot.vision.cards.piles import BACK
from bot.vision.reading import Reading, Unreadable
from calibration.table import CHEATED
from templates.geometry import Box, Placement, Point, bounds, crop
from templates.pixels import Pixels

MARGIN, CARD_WIDTH, CARD_HEIGHT = 0.04, 0.14, 0.2
"""As shares of the board's width. A card's mark covers only its corner; the rest should show."""
MOST_ZOOM = 3
NO_CARD = "-#"
"""The labels of an empty place and a face-down pile. Their outline says enough."""
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


@dataclass(frozen=True)
class Scene:
    image: Pixels
    result: Reading[Any] | Unreadable | None = None
    """Its marks are drawn, and the picture closes in on them."""
    highlight: Box | None = None
    close_in_on: Box | None = None
    """In place of the marks or the highlight."""
    bars: Sequence[Bar] = ()
    """The coach's outlines."""

    @property
    def marks(self) -> list[tuple[Box, str, float]]:
        """In pixels of the image."""
        if not (self.result and (placement := self.result.placement)):
            return []
        return [(placement.box(m.box), m.text, m.confidence) for m in self.result.marks]

    @property
    def subject(self) -> Box:
        if self.close_in_on:
            return self.close_in_on.within(bounds(self.image))
        if marks := self.marks:
            boxes = [box for box, _, _ in marks]
            width = Box.around(boxes).width
            corners = [box for box in boxes if box.width < CARD_WIDTH / 2 * width]
            cards = [Box(*box[:2], CARD_WIDTH * width, CARD_HEIGHT * width) for box in corners]
            return Box.around(boxes + cards).grown(MARGIN * width).within(bounds(self.image))
        if near := self.highlight:
            return near.grown(8 * near.height).within(bounds(self.image))
        return bounds(self.image)


class Picture(tk.Canvas):
    def __init__(self, parent: tk.Misc, on_point: Callable[[Point], None] | None = None) -> None:
        super().__init__(parent, width=1, height=1, background=theme.WELL, takefocus=bool(on_point))
        self.configure(highlightbackground=theme.WELL, highlightcolor=theme.ACCENT)
        self.placement = Placement(0, 0, 1, 1)
        """From pixels of the image to pixels of this widget."""
        self._scene: Scene | None = None
        self._caption = ""
        self._cursor: Point | None = None
        self._on_point = on_point
        self.bind("<Configure>", lambda _: self._draw())
        if on_point:
            self.configure(cursor="hand2")
            self.bind("<Button-1>", lambda event: self._point(Point(event.x, event.y)))
            self.bind("<space>", lambda _: self._point(self._cursor) if self._cursor else None)
            for key, (dx, dy) in ARROWS.items():
                self.bind(f"<{key}>", partial(self._move_cursor, dx, dy))

    @property
    def image(self) -> Pixels | None:
        return self._scene.image if self._scene else None

    def show(self, scene: Scene | None, caption: str = "") -> None:
        """The caption stands in where there is no scene."""
        self._scene, self._caption = scene, caption
        self._draw()

    def _draw(self) -> None:
        self.delete("all")
        view = Box(0, 0, self.winfo_width(), self.winfo_height())
        if not (scene := self._scene):
            style: dict[str, Any] = {"fill": theme.QUIET, "font": theme.BODY, "justify": "center"}
            self.create_text(view.centre, text=self._caption, width=view.width * 0.8, **style)
            return
        subject = scene.subject
        zoom = min(view.width / subject.width, view.height / subject.height, px(MOST_ZOOM))
        shift = (to - zoom * at for to, at in zip(view.centre, subject.centre, strict=True))
        self.placement = Placement(next(shift), next(shift), zoom, zoom)
        part = self.placement.inverse().box(view).within(bounds(scene.image))
        shown = self.placement.box(part)
        size = max(round(shown.width), 1), max(round(shown.height), 1)
        image = Image.fromarray(cv2.cvtColor(crop(scene.image, part), cv2.COLOR_BGR2RGB))
        self._photo = ImageTk.PhotoImage(image.resize(size, Image.Resampling.LANCZOS))
        self.create_image(shown[:2], image=self._photo, anchor="nw")
        for box, label, confidence in scene.marks:
            self._draw_mark(self.placement.box(box), label, confidence)
        for box, colour in scene.bars:
            self.create_rectangle(_edges(self.placement.box(box)), fill=colour, outline=colour)
        if scene.highlight:
            box = self.placement.box(scene.highlight).grown(px(3))
            self.create_rectangle(_edges(box), outline=theme.ACCENT, width=px(3))

    def _draw_mark(self, box: Box, label: str, confidence: float) -> None:
        """The label goes beside a small mark, so as not to hide it, and inside a large one."""
        colour = theme.GOOD if confidence >= SURE_CONFIDENCE else theme.DOUBT
        large = box.height > px(26)
        if large or not label or label.startswith(words.DRAGON):
            self.create_rectangle(_edges(box.grown(-px(1))), outline=colour)
        if label.strip(NO_CARD):
            height = max(min(box.height, px(13)), px(9))
            corner = (
                box.grown(-px(1))[:2] if large else (box.right + px(2), box.centre.y - height / 2)
            )
            face = (theme.family(), -round(height - 2), "bold")
            text = self.create_text(
                corner[0] + px(3),
                corner[1] + height / 2,
                text=words.card(label),
                anchor="w",
                font=face,
                fill=theme.WELL,
            )
            right = self.bbox(text)[2] + px(2)
            chip = self.create_rectangle(*corner, right, corner[1] + height, fill=colour, width=0)
            self.tag_raise(text, chip)

    def _move_cursor(self, dx: int, dy: int, _: object) -> None:
        x, y = self._cursor or (self.winfo_width() / 2, self.winfo_height() / 2)
        self._cursor = Point(x + dx * px(8), y + dy * px(8))
        self.delete("cursor")
        ring = _edges(Box(*self._cursor, 0, 0).grown(px(5)))
        self.create_oval(ring, fill=theme.ACCENT, outline=theme.WELL, width=px(2), tags="cursor")

    def _point(self, at: Point) -> None:
        pixel = self.placement.inverse().point(at)
        if self._on_point and self._scene and bounds(self._scene.image).contains(pixel):
            self._on_point(pixel)


def _edges(box: Box) -> tuple[float, float, float, float]:
    return box.left, box.top, box.right, box.bottom


# Draws a later position of a solitaire into its screenshot, with that screenshot's own cards.


Cards = Sequence[tuple[str, Box]]
"""Each in notation, and where it lies, from back to front."""
EDGE_GREY = (150, 150, 150)
ERASED_MARGIN = 0.05
"""Of a card's width. Its shadow, or the cards under it in a pile, reach so far beyond it."""


def redraw(image: Pixels, start: Cards, cards: Cards) -> Pixels:
    """`start` is what the image shows. A card is drawn as its top strip on plain paper."""
    width, height = start[0][1][2:]
    steps = [b.top - a.top for (_, a), (_, b) in combinations(start, 2) if a.left == b.left]
    pitch = min((step for step in steps if 0 < step < height), default=height / 6)
    strips = {name: crop(image, box._replace(height=pitch)) for name, box in reversed(start)}
    picture, moved = image.copy(), {box.left for _, box in set(start) ^ set(cards)}
    for _, box in (card for card in start if card[1].left in moved):
        beside = box._replace(left=box.left - ERASED_MARGIN * width - 1, width=1)
        crop(picture, box.grown(ERASED_MARGIN * width))[:] = _usual_colour(crop(image, beside))
    for name, box in (card for card in cards if card[1].left in moved):
        plain = name.removesuffix(CHEATED)
        strip = next(
            (strips[each] for each in (name, plain, plain + CHEATED) if each in strips), None
        )
        _draw_card(crop(picture, box), None if (name,) == BACK else strip, name.endswith(CHEATED))
    return picture


def _draw_card(card: Pixels, strip: Pixels | None, is_cheat: bool) -> None:
    height, width = card.shape[:2]
    if strip is None:
        card[:] = 70
        cv2.line(card, (0, 0), (width, height), EDGE_GREY, 1, cv2.LINE_AA)
        cv2.line(card, (width, 0), (0, height), EDGE_GREY, 1, cv2.LINE_AA)
    else:
        card[:] = _usual_colour(strip)
        part = strip[:height, :width]
        card[: part.shape[0], : part.shape[1]] = part
    if is_cheat:
        place, size = (round(width * 0.1), round(height * 0.6)), width / 120
        cv2.putText(card, "CHEAT", place, cv2.FONT_HERSHEY_SIMPLEX, size, EDGE_GREY, 1, cv2.LINE_AA)
    cv2.rectangle(card, (0, 0), (width - 1, height - 1), EDGE_GREY, max(round(width / 80), 1))


def _usual_colour(pixels: Pixels) -> Pixels:
    return np.median(pixels, axis=(0, 1)).astype(np.uint8) if pixels.size else np.zeros(3, np.uint8)
