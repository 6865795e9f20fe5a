"""The small window that stays on top during a run, and while the coach watches."""

import time
import tkinter as tk
from collections.abc import Sequence
from dataclasses import dataclass, replace
from tkinter import font, ttk

from bot.app import placing, theme, words
from bot.app.job import Job, StripText
from bot.app.overlay import Overlay
from bot.app.theme import px
from bot.desktop import hotkeys
from templates.geometry import Box

WIDE_TEXTS = (340, 700)
"""The widths for what the bot is doing. The second is for a long reason in a low gap."""
SUMMARY_WIDTH = 140
USUAL_LINES = 3
"""There is always room for so many, so that the strip keeps its size from move to move."""
WARNING_SECONDS = 10.0
"""Each warning is shown for so long. The app's window lists them all."""


@dataclass(frozen=True)
class Shape:
    is_wide: bool
    text_width: int


class Strip(Overlay):
    """It is wide or else upright, and as large as its words need."""

    def __init__(self, parent: tk.Misc, job: Job) -> None:
        super().__init__(parent, "Charlatan strip")
        self._job = job
        self.configure(highlightthickness=px(1), padx=px(10), pady=px(6))
        self._summary = ttk.Frame(self)
        self._summary.columnconfigure(0, minsize=px(SUMMARY_WIDTH))
        self._headline = theme.label(self._summary, face=theme.STRONG)
        self._bar = ttk.Progressbar(self._summary, maximum=1, length=px(SUMMARY_WIDTH))
        self._note = theme.label(self._summary, face=theme.SMALL, colour=theme.QUIET)
        for widget in (self._headline, self._bar, self._note):
            widget.grid(sticky="ew", pady=px(1))
        self._doing = theme.label(self, face=theme.SMALL)
        self._ruler = theme.label(self, face=theme.SMALL)
        """It is never shown: it measures the words at each width."""
        self._buttons = ttk.Frame(self)
        self._toggle = ttk.Button(self._buttons, width=-10, command=job.toggle, takefocus=False)
        self._stop = ttk.Button(self._buttons, command=job.cancel, takefocus=False)
        self._stop.configure(text=f"Stop ({hotkeys.STOP})")
        self._status: StripText | None = None
        self._shape: Shape | None = None
        self._sizes: dict[placing.Size, Shape] = {}
        self._warnings_due: list[float] = []
        """When each of the job's warnings is first shown."""

    def refresh(self, monitors: Sequence[Box]) -> None:
        """Show the job's status in a free place; or hide, if the game leaves no room."""
        job = self._job
        if (status := self._with_warning(job.status())) != self._status:
            self._show(status)
        room = monitors if job.wants_strip else []
        box = placing.free_place(list(self._sizes), room, job.keep_clear, job.game_window)
        if box and (shape := self._sizes[int(box.width), int(box.height)]) != self._shape:
            self._arrange(shape)
        self.put(box)

    def _with_warning(self, status: StripText) -> StripText:
        now, due = time.monotonic(), self._warnings_due
        is_free = not due or now - due[-1] > WARNING_SECONDS
        if is_free and self._job.wants_strip and len(due) < len(self._job.warnings):
            due.append(now)
        elif is_free:
            return status
        warning = words.sentence(self._job.warnings[len(due) - 1])
        doing = f"{status.doing}\n{warning}" if status.is_held_up else warning
        return replace(status, doing=doing, is_held_up=True)

    def _show(self, status: StripText) -> None:
        self._status = status
        self.configure(highlightbackground=theme.DOUBT if status.is_held_up else theme.EDGE)
        self._headline.configure(text=status.headline)
        self._note.configure(text=status.note)
        self._bar.configure(value=status.share or 0)
        self._bar.grid_remove() if status.share is None else self._bar.grid()
        colour = theme.DOUBT if status.is_held_up else theme.TEXT
        self._doing.configure(text=status.doing, foreground=colour)
        self._toggle.configure(text=f"{status.toggle} ({hotkeys.PAUSE})")
        self._ruler.configure(text=status.doing)
        self.update_idletasks()  # which tells the summary what size it needs
        wide = [Shape(True, px(width)) for width in WIDE_TEXTS]
        upright = max(self._summary.winfo_reqwidth(), self._toggle.winfo_reqwidth())
        shapes = [wide[0], Shape(False, upright), wide[1]]
        self._sizes = {self._size(shape): shape for shape in shapes}

    def _size(self, shape: Shape) -> placing.Size:
        self._ruler.configure(wraplength=shape.text_width)
        line = font.nametofont(theme.SMALL).metrics("linespace")
        text = max(self._ruler.winfo_reqheight(), USUAL_LINES * line + px(4))
        width, height = self._summary.winfo_reqwidth(), self._summary.winfo_reqheight()
        if shape.is_wide:
            buttons = self._toggle.winfo_reqwidth() + self._stop.winfo_reqwidth() + 4 * px(2)
            width, height = width + shape.text_width + 2 * px(14) + buttons, max(height, text)
        else:
            width = shape.text_width
            height += text + 2 * px(4) + 2 * (self._stop.winfo_reqheight() + 2 * px(2))
        return width + 2 * (px(10) + px(1)), height + 2 * (px(6) + px(1))

    def _arrange(self, shape: Shape) -> None:
        self._shape, wide = shape, shape.is_wide
        self._doing.configure(wraplength=shape.text_width)
        self._summary.pack(side="left" if wide else "top", fill="x")
        self._buttons.pack(side="right" if wide else "bottom", fill="x")
        self._doing.pack(fill="x", expand=wide, padx=px(14) * wide, pady=0 if wide else px(4))
        for button in (self._toggle, self._stop):
            button.pack(side="left" if wide else "top", fill="x", padx=px(2) * wide, pady=px(2))
