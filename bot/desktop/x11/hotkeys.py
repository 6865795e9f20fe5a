"""Has the X server send us certain keys, whichever window has the focus."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import product

from Xlib import XK, X
from Xlib.error import CatchError

from bot.desktop.protocol import Presses
from bot.desktop.x11 import connection

LOCKS = [sum(each) for each in product((0, X.LockMask), (0, X.Mod2Mask), (0, X.Mod3Mask))]
"""A key is grabbed once for each state of Caps Lock, Num Lock and Scroll Lock."""


@contextmanager
def claimed(key: str, overrides: Mapping[str, str]) -> Iterator[Presses | None]:
    display = connection.connect(connection.variables(overrides))
    # The grabs end with the connection. Xlib's own `close` would wait for a stalled server.
    with closing(display.display.socket):
        code, taken = display.keysym_to_keycode(XK.string_to_keysym(key.upper())), CatchError()
        # Code 0 would grab every key.
        for screen, locks in product(range(display.screen_count()), LOCKS if code else ()):
            root, mode = display.screen(screen).root, X.GrabModeAsync
            root.grab_key(code, locks, False, mode, mode, onerror=taken)
        display.sync()
        released_at = None

        def presses() -> int:
            nonlocal released_at
            count = 0
            while display.pending_events():
                event = display.next_event()
                if event.type == X.KeyRelease and event.detail == code:
                    released_at = event.time
                # A held key repeats as a release and a press at the same moment.
                elif event.type == X.KeyPress and event.detail == code:
                    count += event.time != released_at
            return count

        yield presses if code and not taken.get_error() else None
