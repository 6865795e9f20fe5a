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

from bot.desktop.protocol import Clicks
from calibration.geometry import Point

PRIMARY = 1
START_SECONDS = 1.0
PRESSES_ALONE = {
    **dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0)),
    **dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0)),
    **dict.fromkeys(("client_started", "client_died"), False),
    "device_events": (X.ButtonPress, X.ButtonPress),
}


@contextmanager
def recorded(display: Any) -> Iterator[Clicks]:
    """Recording takes a whole connection, so this one is closed afterwards."""
    presses, started = deque[Point](), threading.Event()

    def hear(reply: Any) -> None:
        started.set()
        data = reply.data if reply.category == record.FromServer else b""
        while data:
            event, data = EventField(None).parse_binary_value(data, display.display, None, None)
            if event.type == X.ButtonPress and event.detail == PRIMARY:
                presses.append(Point(event.root_x, event.root_y))

    def listen() -> None:
        with suppress(Exception):  # it ends when its socket is shut, in one of several ways
            context = display.record_create_context(0, [record.AllClients], [PRESSES_ALONE])
            display.record_enable_context(context, hear)

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    started.wait(START_SECONDS)
    try:
        yield lambda: [presses.popleft() for _ in range(len(presses))]
    finally:
        with suppress(OSError), display.display.socket as line:
            line.shutdown(socket.SHUT_RDWR)
            listener.join(START_SECONDS)
