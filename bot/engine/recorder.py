"""The flight recorder. It stands between the engine and the desktop, and keeps the last minute."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from bot.desktop.protocol import Desktop
from bot.engine import clip, events, game_picture, known_windows, limits
from bot.engine.clip import Choice, Clip, Input, Picture, Remark
from bot.engine.finder import FoundBoard
from bot.engine.game_picture import GamePage, VisiblePart, WindowPicture
from bot.errors import Kind, Problem
from bot.games.game import Game
from bot.games.playing import Sight, Step
from bot.vision.reading import Reader, Unreadable
from calibration import store
from calibration.skin import Skin
from templates.geometry import Box, Placement, Point, blank_out, bounds, crop
from templates.pixels import Pixels


@dataclass
class _Kept:
    entry: clip.AnyEntry
    skin: Skin | None = None
    image: Pixels | None = None
    """Until a later picture of its size has come."""
    sheet: Pixels | bytes = b""
    """The parts that differ from that one. They are packed only when memory runs short."""

    @property
    def png(self) -> bytes:
        picture = self.sheet if self.image is None else self.image
        return picture if isinstance(picture, bytes) else clip.packed(picture)

    @property
    def sheet_bytes(self) -> int:
        return len(self.sheet) if isinstance(self.sheet, bytes) else self.sheet.nbytes


class Recorder:
    """Give the engine `desktop`. Input is noted there, and the watcher offers what it has read."""

    def __init__(
        self, desktop: Desktop, game: Game[Any], on_full: Callable[[], None] | None
    ) -> None:
        """With `on_full` nothing is dropped: it is called when the clip is due to be taken."""
        self._desktop, self._game, self._on_full = desktop, game, on_full
        self.desktop = cast(Desktop, _Tap(desktop, self))
        self._clock_began = time.time() - desktop.now()
        self._turn = threading.RLock()
        """The clip is taken on another thread if the loop's has hung."""
        self._kept: deque[_Kept] = deque()
        self._latest_of_size: dict[tuple[int, ...], _Kept] = {}
        self._bytes = self._count = 0
        self._kept_at = -math.inf
        self._last_offered: Pixels | None = None
        self._last_board: str | None = None
        self._page: GamePage | None = None
        self._views: deque[tuple[float, VisiblePart | None]] = deque()
        """Where the page has lately shown on the screen. None where it has not."""
        self._region = Box(0, 0, 0, 0)
        self._reader: tuple[Skin, Reader[Any]] | None = None
        self.latest: Pixels | None = None
        """The last picture of the game."""
        self._is_latest_a_page = False

    def take(self) -> Clip | None:
        """All that has been kept since the last call, if there is a picture in it."""
        with self._turn:
            if not self._latest_of_size:
                return None
            kept, self._kept, self._latest_of_size, self._bytes = self._kept, deque(), {}, 0
            self._last_offered = self._last_board = None
        files, names = {}, dict[Skin, str]()
        for each in kept:
            if isinstance(each.entry, Picture):
                files[each.entry.file] = each.png
                if each.skin:
                    each.entry.profile = names.setdefault(
                        each.skin, f"profile-{len(names) + 1}.json"
                    )
        files |= {name: store.encode(store.to_send(skin)) for skin, name in names.items()}
        entries, game = [each.entry for each in kept], self._game
        return Clip(
            clip.Index(clip.VERSION, game.name, game.deciding_options, entries), files.__getitem__
        )

    # What was done

    def hear(self, event: events.Event) -> None:
        if not isinstance(event, events.Move | events.Trying | events.Found):
            line = event.as_json()
            words = (line.get(key) for key in ("what", "message", "reason", "words"))
            self._add(
                Remark(time=self._now(), text=": ".join(filter(None, [line["event"], *words])))
            )

    def note_step(self, step: Step[Any], start: Sight[Any]) -> None:
        board = None if start.position is None else str(start.position)
        expected = "" if step.expected is None else str(step.expected)
        self._add(Choice(step.description, board, expected, step.basis, time=self._now()))

    def note_input(self, what: str, at: Point | None) -> None:
        self._add(Input(what, at, time=self._now()))

    # What was seen

    def before_capture(self, region: Box) -> None:
        """A window that closes during a capture must have been seen before it."""
        self._region = region
        if self._page and self._desktop.now() - self._views[-1][0] > limits.RECORD_EVERY_SECONDS:
            self._look(self._page)

    def offer(self, sight: Sight[Any], board: FoundBoard, page: GamePage | None) -> None:
        """The latest capture, which is of the board. A picture in motion is kept now and then."""
        self._follow(page)
        is_new = sight.image is not self._last_offered
        if not (page and sight.placement and sight.board_in_view and is_new):
            return
        read = None if sight.position is None else str(sight.position)
        if not (self.is_due or read not in (None, self._last_board)):
            return
        self._last_offered, self._last_board = sight.image, read
        self._look(page)
        views = [view for _, view in self._views if view]
        if len(views) < len(self._views):
            return
        to_pixels = Placement(0, 0, 1, 1).in_picture(self._region, sight.image.shape[1])
        shown = bounds(sight.image)
        for view in views:
            shown = to_pixels.box(view.box).within(shown)
        image, shift = crop(sight.image, shown), (-shown.left, -shown.top)
        covers = {to_pixels.box(box) for view in views for box in (*view.hidden, *view.overlays)}
        if covers := {box.moved(*shift) for box in covers if box.overlaps(shown)}:
            image = image.copy()
            for box in covers:
                blank_out(image, box)
            if image.min() == image.max():
                return
        placement, reading = sight.placement.moved(*shift), None if covers else sight
        self._keep(image, to_pixels.moved(*shift), board.reader, placement, reading, is_page=False)

    def offer_page(
        self, picture: WindowPicture, frame: Pixels | None, board: FoundBoard | None
    ) -> None:
        """`frame` is what may be stored of a whole window, such as a screen that is not known."""
        if frame is not None:
            to_pixels = picture.from_screen.moved(
                -max(picture.part.box.left, 0), -max(picture.part.box.top, 0)
            )
            placement = Placement(*to_pixels.box(Box(*board.placement))) if board else None
            self._keep(frame, to_pixels, board.reader if board else None, placement)

    def offer_unread_game(self, reader: Reader[Any]) -> None:
        """No board has been found, but the system may know the game's window."""
        desktop, name = self._desktop, self._game.name
        window = known_windows.window_to_record(desktop, name, is_asked=bool(self._on_full))
        if window is None or not (picture := game_picture.capture(desktop, window)):
            return
        if (frame := picture.frame()) is not None:
            if not known_windows.is_no_browser(desktop, window, name):
                blank_out(
                    frame,
                    bounds(frame)._replace(
                        height=limits.TOOLBAR_BOTTOM * picture.from_screen.y_scale * 1.5
                    ),
                )
            self._keep(frame, picture.from_screen, reader, None)

    @property
    def is_due(self) -> bool:
        return self._desktop.now() - self._kept_at >= limits.RECORD_EVERY_SECONDS

    def _follow(self, page: GamePage | None) -> None:
        """What has covered a new window until now is known from the page's own picture."""
        if page and not (self._page and page.picture.window == self._page.picture.window):
            part, to_screen = page.picture.part, page.picture.from_screen.inverse().box
            seen = VisiblePart(
                to_screen(part.box), [*map(to_screen, (*part.hidden, *part.overlays))]
            )
            self._views = deque([(self._desktop.now(), seen)])
        self._page = page

    def _look(self, page: GamePage) -> None:
        desktop, window, now = self._desktop, page.picture.window, self._desktop.now()
        view = game_picture.visible_part(desktop, window, Box.around(desktop.monitors()))
        is_the_page = game_picture.title_of(desktop, window) == page.picture.title
        # The view before this one stays, however old, and so do those that may not be redrawn yet.
        while len(self._views) > 1 and self._views[0][0] < now - limits.FADE_SECONDS:
            self._views.popleft()
        self._views.append((now, view if is_the_page else None))

    def _keep(
        self,
        image: Pixels,
        to_pixels: Placement,
        reader: Reader[Any] | None,
        placement: Placement | None,
        reading: Sight[Any] | None = None,
        *,
        is_page: bool = True,
    ) -> None:
        """Without a `reading`, this is not the very picture that was read, so it is read now."""
        earlier, self._kept_at = self._latest_of_size.get(image.shape), self._desktop.now()
        if not image.size:
            return
        old = earlier.image if earlier else None
        parts = [] if old is None else clip.changed_parts(old, image)
        # A screen that hides the board says more than the board's part of it does.
        if is_page or not self._is_latest_a_page or (reading and reading.position is not None):
            self.latest, self._is_latest_a_page = image, is_page
        if old is not None and not parts:
            return
        skin, context = (reader.skin_in_use, reader.context) if reader else (None, {})
        seen = reading or self._read(image, skin, context, placement)
        self._count += 1
        entry = Picture(
            f"{self._count:06}.png",
            (image.shape[1], image.shape[0]),
            to_pixels,
            board=None if seen.position is None else str(seen.position),
            problem=str(seen.problem or ""),
            placement=placement,
            context=context,
            time=self._now(),
        )
        if placement and seen.position is None:
            entry.marks = [
                (mark.label, round(mark.confidence, 2), events.whole(placement.box(mark.box)))
                for mark in seen.marks
            ]
        with self._turn:
            if earlier and old is not None and self._latest_of_size.get(image.shape) is earlier:
                assert isinstance(earlier.entry, Picture)
                sheet = clip.sheet_of(old, parts)
                has_room = self._bytes + sheet.nbytes < limits.UNPACKED_BYTES and not self._on_full
                earlier.entry.parts, earlier.image = parts, None
                earlier.sheet = sheet if has_room else clip.packed(sheet)
                self._bytes += earlier.sheet_bytes
            self._latest_of_size[image.shape] = kept = _Kept(entry, skin, image)
            self._kept.append(kept)
            self._trim(entry.time)

    def _read(
        self, image: Pixels, skin: Skin | None, context: dict[str, str], placement: Placement | None
    ) -> Sight[Any]:
        """With a reader of our own, since the engine's remembers what it has seen."""
        if not (skin and placement):
            return Sight(0, image, problem=Problem(Kind.NO_BOARD, "no board was found"))
        if not (self._reader and self._reader[0] is skin):
            self._reader = skin, self._game.reader(skin)
        try:
            reading = self._reader[1].knowing(context).read_at(image, placement)
        except Unreadable as refusal:
            return Sight(0, image, problem=refusal.problem, marks=refusal.marks)
        return Sight(0, image, position=reading.position)

    def _add(self, entry: clip.AnyEntry) -> None:
        with self._turn:
            self._kept.append(_Kept(entry))
            self._trim(-math.inf)

    def _trim(self, pictured_at: float) -> None:
        """The minute is counted back from the last picture, so a long wait does not use it up."""
        while len(self._kept) > 1:
            unpacked = sum(math.prod(size) for size in self._latest_of_size)
            is_old = self._kept[0].entry.time < pictured_at - limits.RECORD_SECONDS
            is_large = self._bytes + unpacked > limits.RECORD_BYTES
            if not (is_old or is_large or len(self._kept) > limits.RECORD_ENTRIES):
                return
            if self._on_full:
                if pictured_at > 0:
                    self._on_full()
                return
            oldest = self._kept.popleft()
            self._bytes -= oldest.sheet_bytes
            if oldest.image is not None:
                del self._latest_of_size[oldest.image.shape]

    def _now(self) -> float:
        return round(self._clock_began + self._desktop.now(), 3)


class _Tap:
    """Stands in for a desktop, and tells the recorder of each capture and each input."""

    def __init__(self, desktop: Desktop, recorder: Recorder) -> None:
        self._desktop, self._recorder = desktop, recorder
        self._pointer: Point | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._desktop, name)

    def grab(self, box: Box) -> Pixels:
        self._recorder.before_capture(box)
        return self._desktop.grab(box)

    def move(self, to: Point) -> None:
        self._desktop.move(to)
        self._pointer = to

    def button(self, down: bool) -> None:
        self._desktop.button(down=down)
        self._recorder.note_input("press" if down else "release", self._pointer)

    def key(self, name: str, down: bool) -> None:
        self._desktop.key(name, down=down)
        if down:
            self._recorder.note_input(f"key {name}", None)
