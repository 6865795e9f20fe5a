"""What we hear of the user's mouse and keys on X11."""

import math
import socket
import threading
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from itertools import product
from typing import Any

from Xlib import XK, X
from Xlib.error import CatchError
from Xlib.ext import record
from Xlib.protocol import rq
from Xlib.protocol.rq import EventField

from bot.desktop.protocol import Mouse, MouseUse, Presses
from bot.desktop.x11 import connection
from templates.geometry import Point

# Hears the user's clicks on X11, however short, and lets them go on to their window.


PRIMARY = 1
START_SECONDS = 1.0
BUTTONS_ALONE = {
    **dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0)),
    **dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0)),
    **dict.fromkeys(("client_started", "client_died"), False),
    "device_events": (X.ButtonPress, X.ButtonRelease),
}


@contextmanager
def recorded(display: Any) -> Iterator[Mouse]:
    """Recording takes a whole connection, so this one is closed afterwards."""
    events, started = deque[Any](), threading.Event()
    is_down = False

    def hear(reply: Any) -> None:
        started.set()
        data = reply.data if reply.category == record.FromServer else b""
        while data:
            event, data = EventField(None).parse_binary_value(data, display.display, None, None)
            if event.detail == PRIMARY:
                events.append(event)

    def use() -> MouseUse:
        nonlocal is_down
        new, was_down = [events.popleft() for _ in range(len(events))], is_down
        is_down = new[-1].type == X.ButtonPress if new else is_down
        presses = [Point(each.root_x, each.root_y) for each in new if each.type == X.ButtonPress]
        return MouseUse(presses, was_down or bool(new))

    def listen() -> None:
        with suppress(Exception):  # it ends when its socket is shut, in one of several ways
            context = display.record_create_context(0, [record.AllClients], [BUTTONS_ALONE])
            display.record_enable_context(context, hear)

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    started.wait(START_SECONDS)
    try:
        yield use
    finally:
        with suppress(OSError), display.display.socket as line:
            line.shutdown(socket.SHUT_RDWR)
            listener.join(START_SECONDS)


# How long nobody has touched the mouse or the keyboard. Xlib lacks this request.


class _QueryInfo(rq.ReplyRequest):  # type: ignore[misc]
    _request = rq.Struct(rq.Card8("opcode"), rq.Opcode(1), rq.RequestLength(), rq.Drawable("root"))
    _reply = rq.Struct(
        rq.ReplyCode(),
        rq.Pad(1),
        rq.Card16("sequence_number"),
        rq.ReplyLength(),
        rq.Pad(8),
        rq.Card32("idle_ms"),
        rq.Pad(12),
    )


def seconds(display: Any) -> float:
    if not (extension := display.query_extension("MIT-SCREEN-SAVER")):
        return math.inf
    root = display.screen().root
    return float(
        _QueryInfo(display.display, opcode=extension.major_opcode, root=root).idle_ms / 1000
    )


# Has the X server send us certain keys, whichever window has the focus.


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
