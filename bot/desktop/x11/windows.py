"""Which X11 window would get a press or a key."""

import time
from contextlib import closing, suppress
from typing import Any

from Xlib import X, Xatom, Xutil
from Xlib.error import XError
from Xlib.protocol import rq
from Xlib.protocol.event import ClientMessage

from bot.desktop.protocol import ANSWER_SECONDS, Cover, Window
from bot.desktop.x11 import connection
from templates.geometry import Box, Point

ID_RANGE = 2**32
MOST_DIALOGS = 5
"""One inside another. Owners may also name each other in a circle."""
FROM_A_TASK_BAR = 2
"""A manager may refuse the focus to a program that asks for it, but not to a task bar."""


class WindowTree:
    """A top-level window is the one that a manager marks with WM_STATE, or else the root's child.

    Any window may close between two questions about it, and then counts as none.
    """

    def __init__(self, display: Any) -> None:
        self._display = display
        self._root = display.screen().root
        self._managed = display.intern_atom("WM_STATE")
        self._process = display.intern_atom("_NET_WM_PID")
        self._manager = display.intern_atom("_NET_SUPPORTING_WM_CHECK")
        self._clients = display.intern_atom("_NET_CLIENT_LIST_STACKING")
        self._utf8_title = display.intern_atom("_NET_WM_NAME")
        self._unmapped = self._root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)

    def at(self, point: Point) -> Window | None:
        try:
            outermost = self._child_at(self._root, point)
            return self._name(self._top_level(outermost, point)) if outermost else None
        except XError:
            return None

    def focused(self) -> Window | None:
        window = self._display.get_input_focus().focus
        if window == X.NONE or self._keyboard_is_grabbed():
            return None
        if window == X.PointerRoot or window.id == self._root.id:
            pointer = self._root.query_pointer()
            return self.at(Point(pointer.root_x, pointer.root_y))
        try:
            line = self._with_parents(window)
            # From the outside in, as `at` goes, since one program may embed another's window.
            return self._name(next((w for w in line if self._property(w, self._managed)), line[0]))
        except XError:
            return None

    def box(self, name: Window) -> Box | None:
        window = self._window(name)
        try:
            return self._box(window) if self._name(window) == name else None
        except XError:
            return None

    def over(self, name: Window) -> list[Cover]:
        window, covers = self._window(name), []
        try:
            outermost, stack = self._with_parents(window)[0], self._root.query_tree().children
        except XError:
            return []
        ids = [each.id for each in stack]
        for frame in stack[ids.index(outermost.id) + 1 :] if outermost.id in ids else ():
            with suppress(XError):
                traits = frame.get_attributes()
                if traits.map_state == X.IsViewable and traits.win_class != X.InputOnly:
                    box = self._box(frame).grown(frame.get_geometry().border_width)
                    other = self._top_level(frame, box.centre)
                    # A menu or a tooltip names an owner too, but keeps clear of the manager.
                    is_dialog = not traits.override_redirect and self._is_owned_by(other, window)
                    covers.append(Cover(self._name(other), box, is_dialog))
        return covers

    def all(self) -> list[Window]:
        clients, found = self._root.get_full_property(self._clients, Xatom.WINDOW), []
        stack = map(self._window, clients.value) if clients else self._root.query_tree().children
        for window in stack:
            with suppress(XError):
                if clients or window.get_attributes().map_state == X.IsViewable:
                    found.append(self._name(window))
        return found[::-1]

    def is_minimised(self, name: Window) -> bool:
        try:
            state = self._window(name).get_property(self._managed, X.AnyPropertyType, 0, 1)
        except XError:
            return False
        return bool(state) and Xutil.IconicState in state.value

    def program(self, name: Window) -> str:
        """The last name in WM_CLASS. A process's number would mislead from inside a sandbox."""
        return self._text(name, Xatom.WM_CLASS).rstrip("\0").rpartition("\0")[2]

    def activate(self, name: Window) -> None:
        if not self._property(self._root, self._manager):
            window = self._window(name)
            window.configure(stack_mode=X.Above, onerror=lambda *_: True)
            window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime, onerror=lambda *_: True)
        request = ClientMessage(
            window=name % ID_RANGE,
            client_type=self._display.intern_atom("_NET_ACTIVE_WINDOW"),
            data=(32, [FROM_A_TASK_BAR, X.CurrentTime, 0, 0, 0]),
        )
        self._root.send_event(request, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.sync()

    def title(self, name: Window) -> str:
        # SDL may set only the first.
        return self._text(name, self._utf8_title) or self._text(name, Xatom.WM_NAME)

    def answers_ping(self, name: Window) -> bool:
        """A program that lists _NET_WM_PING sends the message on to the root, manager or no."""
        window = self._window(name)
        protocols, ping = map(self._display.intern_atom, ("WM_PROTOCOLS", "_NET_WM_PING"))
        try:
            if ping not in window.get_wm_protocols():
                return True
        except XError:
            return False
        sent = time.monotonic()
        words = [ping, int(sent * 1000) % ID_RANGE, window.id, 0, 0]
        # Qt sends its answer under the second mask, and other toolkits under the first.
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask | X.StructureNotifyMask)
        message = ClientMessage(window=window, client_type=protocols, data=(32, words))
        window.send_event(message, onerror=lambda *_: True)
        answered = False
        while not answered and time.monotonic() - sent < ANSWER_SECONDS:
            time.sleep(ANSWER_SECONDS / 25)
            self._display.sync()
            events = [self._display.next_event() for _ in range(self._display.pending_events())]
            answered = any(e.type == X.ClientMessage and list(e.data[1]) == words for e in events)
        self._root.change_attributes(event_mask=X.NoEventMask)
        self._display.sync()
        return answered

    def locker_covers(self, monitor: Box) -> bool:
        """X11 has no lock of its own: a locker takes the keyboard and covers every window."""
        # With no manager, a full-screen game does just the same.
        if not (self._keyboard_is_grabbed() and self._property(self._root, self._manager)):
            return False
        try:
            top = self._child_at(self._root, monitor.centre)
            unmanaged = top and top.get_attributes().override_redirect
            return bool(unmanaged) and monitor.within(self._box(top)) == monitor
        except XError:
            return False

    def _window(self, name: Window) -> Any:
        return self._display.create_resource_object("window", name % ID_RANGE)

    def _text(self, name: Window, atom: int) -> str:
        try:
            text = self._window(name).get_full_property(atom, X.AnyPropertyType)
        except XError:
            return ""
        value = text.value if text else ""  # Xlib decodes it only if it is UTF-8
        return value if isinstance(value, str) else bytes(value).decode("latin-1")

    def _with_parents(self, window: Any) -> list[Any]:
        """From the root's child inwards."""
        line: list[Any] = []
        while window and window.id != self._root.id:
            line.insert(0, window)
            window = window.query_tree().parent
        return line

    def _top_level(self, outermost: Any, point: Point) -> Any:
        window = outermost
        while window and not self._property(window, self._managed):
            window = self._child_at(window, point)
        return window or outermost

    def _is_owned_by(self, window: Any, owner: Any) -> bool:
        """A dialog may have opened another."""
        for _ in range(MOST_DIALOGS):
            if not (parent := window.get_wm_transient_for()) or parent.id == self._root.id:
                return False
            if (window := parent).id == owner.id:
                return True
        return False

    def _child_at(self, window: Any, point: Point) -> Any:
        # The server honours input shapes here, so it passes over a click-through overlay.
        return window.translate_coords(self._root, int(point.x), int(point.y)).child

    def _keyboard_is_grabbed(self) -> bool:
        """A menu or launcher takes every key without taking the focus."""
        # A grab for an unmapped window always fails, and the way it fails is the answer.
        mode = X.GrabModeAsync
        status = self._unmapped.grab_keyboard(False, mode, mode, X.CurrentTime)
        return bool(status == X.AlreadyGrabbed)

    def _name(self, window: Any) -> Window:
        # The server hands a closed window's id to the next program, so the process is part of it.
        process = window.get_property(self._process, Xatom.CARDINAL, 0, 1)
        return int(window.id + ID_RANGE * (sum(process.value) if process else 0))

    def _box(self, window: Any) -> Box:
        size, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        return Box(corner.x, corner.y, size.width, size.height)

    def _property(self, window: Any, atom: int) -> bool:
        return window.get_property(atom, X.AnyPropertyType, 0, 0) is not None


# What Tk cannot ask of X11 for the app's own windows.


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
