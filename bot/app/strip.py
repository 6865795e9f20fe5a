"""The small window that stays on top during a run."""

import sys
import tkinter as tk
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from tkinter import font, ttk

from bot.app import placing, theme
from bot.app.theme import px
from bot.desktop.windows.own_windows import FocusRefuser
from calibration.geometry import Box


@dataclass(frozen=True)
class Status:
    wins: str
    share: float
    time_left: str
    doing: str
    waiting: bool
    paused: bool


class Strip(tk.Toplevel):
    """No window manager knows of it, so none gives it the focus. It is wide, or else upright."""

    def __init__(self, parent: tk.Misc, pause: Callable[[], None], stop: Callable[[], None]):
        super().__init__(parent, highlightthickness=px(1), padx=px(10), pady=px(6))
        self.withdraw()
        self.title("Charlatan strip")
        self.overrideredirect(True)
        self.attributes("-topmost", True)
        self._wide, self._upright = (px(600), px(62)), (px(170), px(216))
        self._box: Box | None = None
        self._wins = theme.label(self, face=theme.STRONG)
        self._time = theme.label(self, face=theme.SMALL, colour=theme.QUIET)
        self._bar = ttk.Progressbar(self, maximum=1, length=px(130))
        self._doing = theme.label(self, face=theme.SMALL)
        self._buttons = ttk.Frame(self)
        self._pause = ttk.Button(self._buttons, width=7, command=pause, takefocus=False)
        self._pause.pack(side="left", padx=(0, px(6)))
        ttk.Button(self._buttons, text="Stop", command=stop, takefocus=False).pack(side="left")
        self._refuser = FocusRefuser() if sys.platform == "win32" else None

    def show(self, status: Status) -> None:
        self.configure(highlightbackground=theme.DOUBT if status.waiting else theme.EDGE)
        self._wins.configure(text=status.wins)
        self._time.configure(text=status.time_left)
        self._bar.configure(value=status.share)
        colour = theme.DOUBT if status.waiting else theme.QUIET
        self._doing.configure(text=self._shortened(status.doing), foreground=colour)
        self._pause.configure(text="Go on" if status.paused else "Pause")

    def keep_off(self, monitors: Sequence[Box], boxes: Sequence[Box], window: Box | None) -> None:
        """Move to a free place and come to the top; or hide, if the game leaves no room."""
        box = placing.free_place([self._wide, self._upright], monitors, boxes, window)
        if box != self._box:
            self._box = box
            self.withdraw()
            if box:
                self._arrange(wide=box[2:] == self._wide)
                self.geometry("{2:.0f}x{3:.0f}+{0:.0f}+{1:.0f}".format(*box))
                self.update_idletasks()
                self.deiconify()
        elif box and not self.winfo_containing(int(box.centre.x), int(box.centre.y)):
            self.lift()
        if self._refuser:
            self._refuser.guard(int(self.frame(), 16))

    def _arrange(self, *, wide: bool) -> None:
        self.columnconfigure(0, weight=not wide, minsize=px(130))
        self.columnconfigure(1, weight=wide)
        self.rowconfigure(3, weight=not wide)
        self.grid_anchor("w")
        self._wins.grid(row=0, column=0, sticky="w")
        self._bar.grid(row=1, column=0, sticky="ew", pady=px(2))
        self._time.grid(row=2, column=0, sticky="w")
        if wide:
            self._doing.grid(row=0, column=1, rowspan=4, sticky="ew", padx=px(14))
            self._buttons.grid(row=0, column=2, rowspan=4)
        else:
            self._doing.grid(row=3, column=0, rowspan=1, sticky="new", padx=0)
            self._buttons.grid(row=4, column=0, rowspan=1)
        self._doing.configure(wraplength=px(275 if wide else 148))

    def _shortened(self, text: str) -> str:
        """Either shape has room for about the same length of line."""
        small, room = font.nametofont(theme.SMALL), px(680)
        width = small.measure(text)
        return text if width <= room else f"{text[: len(text) * room // width].rstrip()}…"
