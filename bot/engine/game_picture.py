"""Pictures of one window, and the rule for which of their pixels are the game's own."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.desktop.protocol import Desktop, Window, spread_over, windows_seen_in
from bot.engine import limits
from bot.vision import buttons
from templates.geometry import Box, Placement, Point, blank_out, bounds, crop
from templates.pixels import Pixels, changed, to_grey


@dataclass(frozen=True)
class VisiblePart:
    """Where a picture of the screen shows one window. No other part of it may be stored."""

    box: Box
    hidden: Sequence[Box]
    overlays: Sequence[Box] = ()
    """Windows that let a press through. The bot reads through them, but they may show anything."""

    def shows(self, point: Point) -> bool:
        return self.box.contains(point) and not any(box.contains(point) for box in self.hidden)

    def blank_out(self, image: Pixels) -> None:
        """Blank this window in the image, leaving any windows that cover it."""
        kept = [(box, crop(image, box).copy()) for box in self.hidden]
        blank_out(image, self.box)
        for box, pixels in kept:
            crop(image, box)[:] = pixels

    def alone(self, image: Pixels, *, with_overlays: bool = False) -> Pixels:
        """A copy of the picture, at its full size, with all else blanked."""
        copy = np.empty_like(image)
        blank_out(copy, bounds(copy))
        crop(copy, self.box)[:] = crop(image, self.box)
        for box in [*self.hidden, *(() if with_overlays else self.overlays)]:
            blank_out(copy, box)
        return copy


@dataclass(frozen=True)
class Screenshot:
    image: Pixels
    windows: Sequence[VisiblePart] | None = None
    """None for a picture that the user gave us, which is theirs to have stored whole."""


@dataclass(frozen=True)
class WindowPicture:
    window: Window | None
    title: str
    image: Pixels
    """With the windows in front of it blanked, but for overlays."""
    from_screen: Placement
    """From the pointer's coordinates to the image's pixels."""
    part: VisiblePart

    def placed(self, on_screen: Placement) -> Placement:
        """Where in the image a board lies."""
        return Placement(*self.from_screen.box(Box(*on_screen)))

    def may_store(self, box: Box) -> bool:
        return not any(box.overlaps(overlay) for overlay in self.part.overlays)

    def frame(self, box: Box | None = None) -> Pixels | None:
        """What may be stored of a box of the image, or of all. None if all of it is blanked."""
        part = box if box and box.overlaps(self.part.box) else self.part.box
        kept = crop(self.part.alone(self.image), part)
        return kept if kept.size and kept.min() < kept.max() else None


@dataclass(frozen=True)
class GamePage:
    """The game's own page. A browser shows other pages in the same window, some under one title."""

    picture: WindowPicture
    placement: Placement
    area: Box
    board: Box
    """The game with its surroundings, and its cards or tiles alone. All are in the picture."""
    is_in_play: bool
    """Whether the picture shows a game being played. If not, a dialog may lie over it."""
    may_be_a_browser: bool = True

    def is_shown_in(self, now: WindowPicture) -> bool:
        if (now.window, now.title) != (self.picture.window, self.picture.title):
            return False
        if now.image.shape != self.picture.image.shape:
            return True
        return not self._has_other_tab(now) or self.shows_through(now.image, self.area)

    def shows_through(self, image: Pixels, box: Box) -> bool:
        """Whether the page still shows in `box`: most edges round the board remain, few are new."""
        if image.shape != self.picture.image.shape:
            return False
        old, new = (_outlines(crop(each, box)) for each in (self.picture.image, image))
        for outlines in (old, new):
            crop(outlines.view(np.uint8), self.board.moved(-box.left, -box.top))[:] = 0
        return bool(2 * (old & new).sum() > max(old.sum(), new.sum() / 2))

    def has(self, now: WindowPicture, button: Box) -> bool:
        """Whether a button of a later picture was there in play, dimmed or not."""
        has_same_size = now.image.shape == self.picture.image.shape
        place, zooms = (button, ()) if has_same_size else (None, buttons.ZOOMS)
        look = [crop(now.image, button)]
        return bool(buttons.find(look, self.picture.image, place, zooms))

    def frame(self, now: WindowPicture) -> Pixels | None:
        """The whole window, but for a browser's tabs, address and bookmarks."""
        top = int(self.below_toolbar(now).top) if self.may_be_a_browser else 0
        if (frame := now.frame()) is not None and top:
            # In the page's own colour, which a reader will not take for a cover.
            frame[:top] = np.median(frame[min(top, len(frame) - 1)], axis=0)
        return frame

    def below_toolbar(self, now: WindowPicture) -> Box:
        """The area below the toolbar. Its height varies, so this seeks the first changed row."""
        least = int(limits.TOOLBAR_BOTTOM * now.from_screen.y_scale)
        most = int(min(self.board.top - limits.BOARD_MARGIN * self.board.height, 2 * least))
        most = max(most, 0)
        if now.image.shape != self.picture.image.shape:
            top = min(least, most)
        else:
            news = changed(self.picture.image[: max(most, 1)], now.image[: max(most, 1)])
            first_new = next((row for row in range(least, most) if news[row].any()), most)
            top = self._toolbar_bottom(now, first_new)
        return bounds(now.image).moved(0, top).within(bounds(now.image))

    def _has_other_tab(self, now: WindowPicture) -> bool:
        """A browser's toolbar stays while the tabs and the address change, in it or above it.

        A game's own win screen changes everything below some row, and nothing above that.
        """
        rows = self._toolbar_bottom(now, limits.TOOLBAR_BOTTOM * now.from_screen.y_scale)
        # A browser's own dialog hangs from the toolbar, and overlaps it a little.
        if (rows := rows - limits.WINDOW_EDGE) <= 0:
            return False
        news = changed(self.picture.image[:rows], now.image[:rows]).astype(np.uint8)
        for box in (*now.part.hidden, *self.picture.part.hidden):
            crop(news, box)[:] = 0
        return int(news.sum()) > limits.ADDRESS_PIXELS

    def _toolbar_bottom(self, now: WindowPicture, at_most: float) -> int:
        """Where the toolbar ends: below the last top row whose edges are unchanged since play."""
        inside = np.s_[: max(int(at_most), 1), limits.WINDOW_EDGE : -limits.WINDOW_EDGE]
        old, new = self.picture.image[inside], now.image[inside]
        if not old.size:
            return 0
        kept = (_outlines(old) & ~changed(old, new)).sum(axis=1) >= limits.TOOLBAR_OUTLINE_PIXELS
        return int(np.flatnonzero(kept)[-1]) + 1 if kept.any() else 0


def _outlines(image: Pixels) -> NDArray[np.bool_]:
    if not image.size:
        return np.zeros(image.shape[:2], np.bool_)
    edges = cv2.morphologyEx(to_grey(image), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return np.asarray(edges > limits.FAINTEST_OUTLINE)


def screenshot(
    desktop: Desktop, region: Box, windows: Sequence[Window | None] | None = None
) -> Screenshot:
    """A region, and where it shows each of these windows; or else each one that a game fits in."""
    if windows is None:
        windows = [each.window for each in windows_seen_in(desktop, region, limits.WINDOW_GRID)]
    before = [visible_part(desktop, window, region) for window in windows]
    image = desktop.grab(region)
    # A window may have opened, moved or closed during the capture.
    after = [visible_part(desktop, window, region) for window in windows]
    in_pixels = Placement(0, 0, 1, 1).in_picture(region, image.shape[1]).box
    parts = [
        VisiblePart(
            in_pixels(old.box.within(new.box)),
            [*map(in_pixels, {*old.hidden, *new.hidden})],
            [*map(in_pixels, {*old.overlays, *new.overlays})],
        )
        for old, new in zip(before, after, strict=True)
        if old and new and old.box.overlaps(new.box)
    ]
    return Screenshot(image, parts)


def visible_part(desktop: Desktop, window: Window | None, region: Box) -> VisiblePart | None:
    if window is None:
        return VisiblePart(region, [each.box for each in windows_seen_in(desktop, region)])
    if (whole := desktop.window_box(window)) is None:
        return None
    box, hidden, overlays = whole.within(region), list[Box](), list[Box]()
    for cover in desktop.windows_over(window):
        if box.overlaps(cover.box):
            points = spread_over(box.within(cover.box), 3)
            is_overlay = any(desktop.window_at(point) == window for point in points)
            (overlays if is_overlay else hidden).append(cover.box)
    part = VisiblePart(box, hidden, overlays)
    # A window that is minimised, or on another workspace, keeps its box, and others show there.
    points = [box.centre] if part.shows(box.centre) else spread_over(box)
    points.sort(key=lambda point: math.dist(point, box.centre))
    is_there = any(desktop.window_at(at) == window for at in [*filter(part.shows, points)][:1])
    return part if is_there else VisiblePart(box, [box])


def capture(desktop: Desktop, window: Window | None) -> WindowPicture | None:
    """None if the window has closed or left the screen. With no window, the game has the screen."""
    screen = Box.around(desktop.monitors())
    box = screen if window is None else desktop.window_box(window)
    if not (box and box.overlaps(screen)):
        return None
    title, region = title_of(desktop, window), box.within(screen)
    shot = screenshot(desktop, region, [window])
    # A browser may have changed tabs during the capture.
    if not shot.windows or title != title_of(desktop, window):
        return None
    from_screen = Placement(0, 0, 1, 1).in_picture(region, shot.image.shape[1])
    image = shot.windows[0].alone(shot.image, with_overlays=True)
    return WindowPicture(window, title, image, from_screen, shot.windows[0])


def title_of(desktop: Desktop, window: Window | None) -> str:
    """Without its numbers, which may be a clock or a count of wins."""
    return "" if window is None else re.sub(r"\d", "", desktop.title(window))


def dialogs_of(desktop: Desktop, window: Window | None) -> list[Window]:
    """Those that the system says this window owns, from back to front."""
    covers = [] if window is None else desktop.windows_over(window)
    return [cover.window for cover in covers if cover.is_dialog]
