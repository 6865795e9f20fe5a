"""Somebody else on an X display, for the soak: opens windows, moves the game, notes stray input."""

import time
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

from Xlib import X, Xatom, Xutil
from Xlib.display import Display

from bot.desktop.protocol import Window
from bot.desktop.x11.windows import ID_RANGE
from templates.geometry import Box, Point

EVENTS = X.ButtonPressMask | X.KeyPressMask


@dataclass(frozen=True)
class Stray:
    """A press or key that reached one of our windows."""

    kind: str
    seconds: float
    """Since we last changed anything, by the server's clock."""
    first: bool
    """Whether it was the first since then."""


class Intruder:
    """Make it before the game and any window manager: its backdrop catches what misses them."""

    def __init__(self) -> None:
        with redirect_stdout(None):  # Xlib prints warnings, into our JSON
            self._display = Display()
        screen = self._display.screen()
        self._root = screen.root
        self._changed_at, self._first = 0, False
        self._clock = self._root.create_window(
            0, 0, 1, 1, 0, X.CopyFromParent, event_mask=X.PropertyChangeMask
        )
        backdrop = self._create(
            Box(0, 0, screen.width_in_pixels, screen.height_in_pixels), 0x303840, managed=True
        )
        atom = self._display.intern_atom
        kind = [atom("_NET_WM_WINDOW_TYPE_DESKTOP")]
        backdrop.change_property(atom("_NET_WM_WINDOW_TYPE"), Xatom.ATOM, 32, kind)
        self._display.sync()

    def close(self) -> None:
        self._display.close()

    def open_window(self, box: Box, colour: int, *, focus: bool) -> Any:
        window = self._create(box, colour, managed=focus)
        if focus:
            self._note_change()
            window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
            self._display.sync()
        return window

    def close_window(self, window: Any) -> None:
        window.destroy()
        self._display.sync()

    def move(self, window: Window, to: Point) -> None:
        game = self._display.create_resource_object("window", window % ID_RANGE)
        self._note_change()
        game.configure(x=int(to.x), y=int(to.y))
        self._display.sync()

    def anything_held(self) -> bool:
        return bool(
            self._root.query_pointer().mask & X.Button1Mask or any(self._display.query_keymap())
        )

    def new_strays(self) -> list[Stray]:
        strays = []
        self._display.sync()
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.PropertyNotify:
                self._changed_at, self._first = event.time, True
            elif event.type in (X.ButtonPress, X.KeyPress):
                kind = "press" if event.type == X.ButtonPress else "key"
                strays.append(Stray(kind, (event.time - self._changed_at) / 1000, self._first))
                self._first = False
        return strays

    def _create(self, box: Box, colour: int, *, managed: bool) -> Any:
        window = self._root.create_window(
            *map(int, box),
            0,
            X.CopyFromParent,
            background_pixel=colour,
            event_mask=EVENTS,
            override_redirect=not managed,
        )
        window.set_wm_normal_hints(flags=Xutil.USPosition)
        self._note_change()
        window.map()
        while window.get_attributes().map_state != X.IsViewable:
            time.sleep(0.01)
        return window

    def _note_change(self) -> None:
        """A change of a property comes back with the server's time, in order with any input."""
        self._clock.change_property(Xatom.WM_NAME, Xatom.STRING, 8, b"")
