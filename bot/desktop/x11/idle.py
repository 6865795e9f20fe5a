"""How long nobody has touched the mouse or the keyboard. Xlib lacks this request."""

import math
from typing import Any

from Xlib.protocol import rq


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
