"""The small window that stays on top during a run."""

import tkinter as tk
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from tkinter import font, ttk

from bot.app import placing, theme
from bot.app.overlay import Overlay
from bot.app.theme import px
from bot.desktop import hotkeys
from calibration.geometry import Box

WIDE_TEXTS = (340, 700)
"""The widths for what the bot is doing. The second is for a long reason in a low gap."""
USUAL_LINES = 3
"""There is always room for so many, so that the strip keeps its size from move to move."""


@dataclass(frozen=True)
class Status:
    wins: str
    share: float
    time_left: str
    doing: str
    waiting: bool
    paused: bool


@dataclass(frozen=True)
class Shape:
    is_wide: bool
    text_width: int


class Strip(Overlay):
    """It is wide or else upright, and as large as its words need."""

    def __init__(self, parent: tk.Misc, pause: Callable[[], None], stop: Callable[[], None]):
        super().__init__(parent, "Charlatan strip")
        self.configure(highlightthickness=px(1), padx=px(10), pady=px(6))
        self._progress = ttk.Frame(self)
        self._wins = theme.label(self._progress, face=theme.STRONG)
        self._bar = ttk.Progressbar(self._progress, maximum=1, length=px(130))
        self._time = theme.label(self._progress, face=theme.SMALL, colour=theme.QUIET)
        for widget in (self._wins, self._bar, self._time):
            widget.pack(fill="x", pady=px(1))
        self._doing = theme.label(self, face=theme.SMALL)
        self._ruler = theme.label(self, face=theme.SMALL)
        """It is never shown: it measures the words at each width."""
        self._buttons = ttk.Frame(self)
        self._pause = ttk.Button(self._buttons, width=9, command=pause, takefocus=False)
        stopping = f"Stop ({hotkeys.STOP})"
        self._stop = ttk.Button(self._buttons, text=stopping, command=stop, takefocus=False)
        self._shape: Shape | None = None
        self._sizes: dict[placing.Size, Shape] = {}

    def show(self, status: Status) -> None:
        self.configure(highlightbackground=theme.DOUBT if status.waiting else theme.EDGE)
        self._wins.configure(text=status.wins)
        self._time.configure(text=status.time_left)
        self._bar.configure(value=status.share)
        colour = theme.DOUBT if status.waiting else theme.QUIET
        self._doing.configure(text=status.doing, foreground=colour)
        self._pause.configure(text=f"{'Go on' if status.paused else 'Pause'} ({hotkeys.PAUSE})")
        self._ruler.configure(text=status.doing)
        wide = [Shape(True, px(width)) for width in WIDE_TEXTS]
        shapes = [wide[0], Shape(False, self._progress_size()[0]), wide[1]]
        self._sizes = {self._size(shape): shape for shape in shapes}

    def keep_off(self, monitors: Sequence[Box], boxes: Sequence[Box], window: Box | None) -> None:
        """Move to a free place and come to the top; or hide, if the game leaves no room."""
        box = placing.free_place(list(self._sizes), monitors, boxes, window)
        if box and (shape := self._sizes[int(box.width), int(box.height)]) != self._shape:
            self._arrange(shape)
        self.put(box)

    def _progress_size(self) -> placing.Size:
        parts = self._progress.winfo_children()
        width = max(px(150), *(part.winfo_reqwidth() for part in parts))
        return width, sum(part.winfo_reqheight() + 2 * px(1) for part in parts)

    def _size(self, shape: Shape) -> placing.Size:
        self._ruler.configure(wraplength=shape.text_width)
        line = font.nametofont(theme.SMALL).metrics("linespace")
        text = max(self._ruler.winfo_reqheight(), USUAL_LINES * line + px(4))
        width, height = self._progress_size()
        if shape.is_wide:
            buttons = self._pause.winfo_reqwidth() + self._stop.winfo_reqwidth() + 4 * px(2)
            width, height = width + shape.text_width + 2 * px(14) + buttons, max(height, text)
        else:
            height += text + 2 * px(4) + 2 * (self._stop.winfo_reqheight() + 2 * px(2))
        return width + 2 * (px(10) + px(1)), height + 2 * (px(6) + px(1))

    def _arrange(self, shape: Shape) -> None:
        self._shape, wide = shape, shape.is_wide
        self._doing.configure(wraplength=shape.text_width)
        self._progress.pack(side="left" if wide else "top", fill="x")
        self._buttons.pack(side="right" if wide else "bottom", fill="x")
        self._doing.pack(fill="x", expand=wide, padx=px(14) * wide, pady=0 if wide else px(4))
        for button in (self._pause, self._stop):
            button.pack(side="left" if wide else "top", fill="x", padx=px(2) * wide, pady=px(2))
