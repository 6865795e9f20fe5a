"""What Tk cannot ask of X11 for the app's own windows."""

from contextlib import closing
from typing import Any

from Xlib.protocol import rq

from bot.desktop.x11 import connection

INPUT_SHAPE = 2


class _SetShapeToNothing(rq.Request):  # type: ignore[misc]
    """Xlib's own request refuses the input shape."""

    _request = rq.Struct(
        rq.Card8("opcode"),
        rq.Opcode(1),
        rq.RequestLength(),
        rq.Pad(1),
        rq.Card8("shape"),
        rq.Pad(2),
        rq.Window("window"),
        rq.Pad(4),
    )


def let_clicks_through(inner_window: int) -> None:
    """Tk names only the window inside its top-level one."""
    with closing(connection.connect(connection.variables({}))) as display:
        inner = display.create_resource_object("window", inner_window)
        clear_input_shape(display, inner.query_tree().parent)


def clear_input_shape(display: Any, window: Any) -> None:
    opcode = display.query_extension("SHAPE").major_opcode
    _SetShapeToNothing(display.display, opcode=opcode, shape=INPUT_SHAPE, window=window)
    display.sync()
