"""The main window: it holds one page, and steps aside for the game."""

import sys
import tkinter as tk

from PIL import ImageTk

from bot.app import theme
from bot.app.theme import px
from bot.desktop.windows.own_windows import darken_title_bar
from bot.errors import CouldNot
from templates.geometry import Box, Point

WIDTH, HEIGHT = 640, 590
"""At 150% this just fits a 1080p screen, with its title bar and the task bar."""
FRAME = 48
"""No title bar or shadow is thicker."""
LAYOUT_MS = 80
"""A page's size is known once nothing has moved for so long, as its paragraphs wrap late."""


class Window(tk.Tk):
    def __init__(self) -> None:
        try:
            super().__init__(className="Charlatan")
        except tk.TclError as error:
            raise CouldNot(
                f"cannot open a window ({error})", "run this on the desktop that shows the game"
            ) from None
        self.withdraw()
        self._is_behind = False
        self._fitting = ""
        theme.apply(self)
        self._icons = [ImageTk.PhotoImage(theme.logo(size)) for size in (64, 32, 16)]
        self.iconphoto(True, *map(str, self._icons))
        self.bind("<Enter>", self._take_focus_if_unmanaged)
        if sys.platform == "win32":
            self.update_idletasks()  # which makes the frame
            darken_title_bar(int(self.frame(), 16))

    @property
    def is_aside(self) -> bool:
        return self.state() in ("iconic", "withdrawn")

    @property
    def has_keyboard(self) -> bool:
        return bool(self.tk.call("focus"))

    @property
    def screen(self) -> Box:
        return Box(0, 0, self.winfo_screenwidth(), self.winfo_screenheight())

    def open_on(self, monitor: Box) -> None:
        """At the right-hand side, where it is least likely to hide the game."""
        room = monitor.grown(-px(FRAME))
        width, height = min(px(WIDTH), room.width), min(px(HEIGHT), room.height)
        self.minsize(int(width), int(height * 0.85))
        top = room.centre.y - (height + px(FRAME)) / 2
        self.geometry(f"{width:.0f}x{height:.0f}+{room.right - width:.0f}+{top:.0f}")
        self.come_forward()
        self.bind("<Configure>", lambda _: self._fit_soon(monitor))

    def _fit_soon(self, monitor: Box) -> None:
        if self._fitting:
            self.after_cancel(self._fitting)
        self._fitting = self.after(LAYOUT_MS, self._grow_to_fit, monitor)

    def _grow_to_fit(self, monitor: Box) -> None:
        """A page needs more room in a wide font, or where the screen is low."""
        room = monitor.grown(-px(FRAME) / 2)
        wanted = min(self.winfo_reqwidth(), room.width), min(self.winfo_reqheight(), room.height)
        width, height = self.winfo_width(), self.winfo_height()
        wider, taller = max(wanted[0] - width, 0), max(wanted[1] - height, 0)
        if (wider or taller) and self.winfo_viewable() and self.state() == "normal":
            left, top = self.winfo_x() - wider, self.winfo_y() - taller
            if monitor.contains(Point(self.winfo_x(), self.winfo_y())):
                left, top = max(left, monitor.left), max(top, monitor.top)
            self.geometry(f"{width + wider:.0f}x{height + taller:.0f}+{left:.0f}+{top:.0f}")

    def step_aside(self) -> None:
        """Into the task bar, where a window manager offers one. Returns once it has left."""
        has_manager = self._has_manager()
        self.withdraw()
        if has_manager:
            self.iconify()
        self.update_idletasks()

    def come_forward(self) -> None:
        self.update_idletasks()
        self.deiconify()
        self._to_the_top()
        (self.focus_lastfor() or self).focus_force()

    def drop_behind(self) -> None:
        """Under the other windows, until `lift_again`. It keeps the keyboard meanwhile."""
        self._is_behind = True
        self.lower()

    def lift_again(self) -> None:
        if self._is_behind:
            self._to_the_top()

    def _to_the_top(self) -> None:
        """A program may be refused the focus, but not a moment on top, and there it stays."""
        self._is_behind = False
        self.attributes("-topmost", True)
        self.lift()
        self.update_idletasks()
        self.attributes("-topmost", False)

    def _has_manager(self) -> bool:
        return int(self.frame(), 16) != self.winfo_id()

    def _take_focus_if_unmanaged(self, _: object) -> None:
        """On bare X11 nobody else would hand over the keyboard."""
        if self.tk.call("tk", "windowingsystem") == "x11" and not self._has_manager():
            (self.focus_lastfor() or self).focus_force()
