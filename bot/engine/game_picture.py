"""A picture of the game's window and of its own dialogs, with everything else blanked out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.desktop.protocol import Cover, Desktop, Window
from bot.engine import limits
from calibration.geometry import Box, Placement, Point, blank_out, crop
from templates.pixels import Pixels


@dataclass(frozen=True)
class GamePicture:
    image: Pixels
    from_screen: Placement
    """From the pointer's coordinates to the image's pixels."""
    own: Sequence[Box]
    """The game's window, then its dialogs. These and `covered` are on the screen."""
    covered: Sequence[Box]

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


def capture(desktop: Desktop, window: Window | None) -> GamePicture:
    """A game in no window, as on a bare screen, has the whole screen for its own."""
    screen = Box.around(desktop.monitors())
    box = (window is not None and desktop.window_box(window)) or screen
    covers = covers_of(desktop, window)
    own = [box, *(cover.box for cover in covers if cover.is_dialog)]
    region = Box.around(own).within(screen)
    if not (region.width and region.height):
        return GamePicture(np.zeros((1, 1, 3), np.uint8), Placement(0, 0, 1, 1), (), ())
    captured = desktop.grab(region)
    from_screen = Placement(0, 0, 1, 1).in_picture(region, captured.shape[1])
    image = np.zeros_like(captured)
    for each in map(from_screen.box, own):
        crop(image, each)[:] = crop(captured, each)
    # A window may have opened or closed during the capture.
    covered = [each.box for each in {*covers, *covers_of(desktop, window)} if not each.is_dialog]
    for each in covered:
        blank_out(image, from_screen.box(each))
    return GamePicture(image, from_screen, own, covered)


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
