"""Pictures of the game with the rest of the screen blanked out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.desktop.protocol import Cover, Desktop, Window, spread_over, windows_seen_in
from bot.engine import limits
from calibration.geometry import Box, Placement, Point, blank_out, bounds, crop
from templates.pixels import Pixels


@dataclass(frozen=True)
class VisiblePart:
    """Where a picture of the screen shows one window. No other part of it may be stored."""

    box: Box
    hidden: Sequence[Box]

    def shows(self, point: Point) -> bool:
        return self.box.contains(point) and not any(box.contains(point) for box in self.hidden)

    def blank_out(self, image: Pixels) -> None:
        """The window itself, and not what lies in front of it."""
        kept = [(box, crop(image, box).copy()) for box in self.hidden]
        blank_out(image, self.box)
        for box, pixels in kept:
            crop(image, box)[:] = pixels

    def alone(self, image: Pixels) -> Pixels:
        """A copy of the picture, at its full size, with all else blanked."""
        copy = np.empty_like(image)
        blank_out(copy, bounds(copy))
        crop(copy, self.box)[:] = crop(image, self.box)
        for box in self.hidden:
            blank_out(copy, box)
        return copy


@dataclass(frozen=True)
class Screenshot:
    image: Pixels
    windows: Sequence[VisiblePart] | None = None
    """None for a picture that the user gave us, which is theirs to have stored whole."""


@dataclass(frozen=True)
class GamePicture:
    image: Pixels
    from_screen: Placement
    """From the pointer's coordinates to the image's pixels."""
    own: Sequence[Box]
    """The game's window, then its dialogs. These and `covered` are on the screen."""
    covered: Sequence[Box]
    window: VisiblePart | None = None
    """The game's window without its dialogs, unless it has closed or left the screen."""

    def shows(self, point: Point) -> bool:
        """Whether the game or a dialog of its own is in front at this point of the screen."""
        is_covered = any(box.contains(point) for box in self.covered)
        return not is_covered and any(box.contains(point) for box in self.own)

    def hides(self, point: Point) -> bool:
        """Whether another window lies over the game at this point of the screen."""
        return any(box.contains(point) for box in self.own) and not self.shows(point)

    def placed(self, on_screen: Placement) -> Placement:
        """Where in the image a board lies."""
        return Placement(*self.from_screen.box(Box(*on_screen)))

    def frame(self, on_screen: Box) -> Pixels | None:
        """What may be stored of this area. A dialog may be a browser's, so it is blanked too."""
        if self.window is None:
            return None
        area = self.from_screen.box(on_screen).within(self.window.box)
        image = self.window.alone(self.image)
        return crop(image, area) if crop(image, area).size else crop(image, self.window.box)


def screenshot(
    desktop: Desktop, region: Box, windows: Sequence[Window | None] | None = None
) -> Screenshot:
    """A region, and where it shows each of these windows; or else each one that a game fits in."""
    if windows is None:
        windows = [each.window for each in windows_seen_in(desktop, region, limits.WINDOW_GRID)]
    before = [_visible_part(desktop, window, region) for window in windows]
    image = desktop.grab(region)
    # A window may have opened, moved or closed during the capture.
    after = [_visible_part(desktop, window, region) for window in windows]
    in_pixels = Placement(0, 0, 1, 1).in_picture(region, image.shape[1]).box
    parts = [
        VisiblePart(in_pixels(box), [*map(in_pixels, {*old.hidden, *new.hidden})])
        for old, new in zip(before, after, strict=True)
        if old and new and all((box := old.box.within(new.box))[2:])
    ]
    return Screenshot(image, parts)


def _visible_part(desktop: Desktop, window: Window | None, region: Box) -> VisiblePart | None:
    if window is None:
        return VisiblePart(region, [each.box for each in windows_seen_in(desktop, region)])
    if (whole := desktop.window_box(window)) is None:
        return None
    box = whole.within(region)
    # An overlay that lets a press through, and spans the whole game, is one that we see through.
    hidden = [
        cover.box
        for cover in desktop.windows_over(window)
        if box.within(cover.box) != box or desktop.window_at(box.centre) != window
    ]
    part = VisiblePart(box, hidden)
    # A window that is minimised, or on another workspace, keeps its box, and others show there.
    points = sorted(spread_over(box), key=lambda point: math.dist(point, box.centre))
    is_there = any(desktop.window_at(at) == window for at in [*filter(part.shows, points)][:1])
    return part if is_there else VisiblePart(box, [box])


def capture(desktop: Desktop, window: Window | None) -> GamePicture:
    """A game in no window, as on a bare screen, has the whole screen for its own."""
    screen = Box.around(desktop.monitors())
    box = (window is not None and desktop.window_box(window)) or screen
    covers = covers_of(desktop, window)
    own = [box, *(cover.box for cover in covers if cover.is_dialog)]
    region = Box.around(own).within(screen)
    if not (region.width and region.height):
        return GamePicture(np.zeros((1, 1, 3), np.uint8), Placement(0, 0, 1, 1), (), ())
    shot = screenshot(desktop, region, [window])
    captured = shot.image
    from_screen = Placement(0, 0, 1, 1).in_picture(region, captured.shape[1])
    image = np.zeros_like(captured)
    for each in map(from_screen.box, own):
        crop(image, each)[:] = crop(captured, each)
    # A window may have opened or closed during the capture.
    covered = [each.box for each in {*covers, *covers_of(desktop, window)} if not each.is_dialog]
    for each in covered:
        blank_out(image, from_screen.box(each))
    return GamePicture(image, from_screen, own, covered, *shot.windows or ())


def covers_of(desktop: Desktop, window: Window | None) -> list[Cover]:
    """The windows in front of the game's, without the overlays that let a press through."""
    box = None if window is None else desktop.window_box(window)
    if window is None or box is None:
        return []
    # A browser's other windows belong to the same program too.
    largest = limits.LARGEST_DIALOG * box.width * box.height
    return [
        cover._replace(is_dialog=cover.is_dialog and cover.box.width * cover.box.height <= largest)
        for cover in desktop.windows_over(window)
        if desktop.window_at(cover.box.within(box).centre) != window
    ]
