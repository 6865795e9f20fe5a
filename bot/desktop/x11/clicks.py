"""Hears the user's clicks on X11, however short, and lets them go on to their window."""

import socket
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from Xlib import X
from Xlib.ext import record
from Xlib.protocol.rq import EventField

from bot.desktop.protocol import Mouse, MouseUse
from templates.geometry import Point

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
