"""What every page has: a heading, a body, a row of buttons, and keys."""

import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from tkinter import ttk
from typing import Any, TypeVar

from PIL import Image, ImageTk

from bot.app import theme, words
from bot.app.play_job import PlayJob
from bot.app.shell import Shell
from bot.app.theme import px
from bot.errors import CouldNot
from solver.errors import BadInput

ResultT = TypeVar("ResultT")

POLL_MS = 40


class Page(ttk.Frame):
    """Its timers and unfinished jobs end with it."""

    def __init__(self, app: Shell) -> None:
        super().__init__(app.window, padding=(px(20), px(14), px(20), px(16)))
        self.app = app
        app.window.title("Charlatan")
        self.shortcuts: dict[str, Callable[[], object]] = {"Escape": app.home}
        """By Tk's name for each, as in `Return`, `Alt-s` or `Control-o`."""
        self.job: PlayJob | None = None
        """The run that this page is about, whose journal a crash here should report."""
        self.gone = False
        self._jobs: set[Future[Any]] = set()
        self.header = ttk.Frame(self)
        self.header.pack(fill="x", pady=(0, px(10)))
        self._icon = ttk.Label(self.header)
        self._icon.pack(side="left", anchor="n", padx=(0, px(12)), pady=px(4))
        self._titles = ttk.Frame(self.header)
        self._titles.pack(side="left", fill="x", expand=True)
        self._title = theme.paragraph(self._titles, face=theme.TITLE)
        self._subtitle = theme.paragraph(self._titles)
        self.set_icon(theme.logo(px(44)))
        self.body = ttk.Frame(self)
        self.footer = ttk.Frame(self)
        self.footer.pack(side="bottom", fill="x", pady=(px(12), 0))
        self.body.pack(fill="both", expand=True)

    def head(self, title: str, subtitle: str = "", colour: str = theme.TEXT) -> None:
        self._title.configure(text=title, foreground=colour)
        self.remark(subtitle)

    def remark(self, text: str, colour: str = theme.QUIET) -> None:
        self._subtitle.configure(text=text, foreground=colour)

    def complain(self, error: Exception) -> None:
        self.remark(words.sentence(error), theme.BAD)

    def set_icon(self, icon: Image.Image) -> None:
        self._photo = ImageTk.PhotoImage(icon)
        self._icon.configure(image=self._photo)

    def button(self, text: str, action: Callable[[], object], style: str = "") -> ttk.Button:
        """Add to the footer. With Alt, the letter after an ampersand presses it."""
        button = ttk.Button(self.footer, command=action, style=style)
        self.caption(button, text)
        button.pack(side="left", padx=(0, px(6)))
        return button

    def default_button(self, text: str, action: Callable[[], object]) -> ttk.Button:
        button = self.button(text, action, "Accent.TButton")
        button.pack(side="right", padx=0)
        self.shortcuts["Return"] = button.invoke
        return button

    def caption(self, widget: ttk.Button | ttk.Checkbutton | ttk.Radiobutton, text: str) -> None:
        marked = text.find("&")
        widget.configure(text=text.replace("&", ""), underline=marked)
        if marked >= 0:
            self.shortcuts[f"Alt-{text[marked + 1].lower()}"] = widget.invoke

    def later(self, milliseconds: int, action: Callable[[], object]) -> None:
        self.app.window.after(milliseconds, lambda: self.gone or action())

    def when_done(
        self,
        job: Future[ResultT],
        then: Callable[[ResultT], object],
        otherwise: Callable[[Exception], object] | None = None,
    ) -> None:
        """Hand a job's result to `then`, on the window's thread. Refusals go to `otherwise`."""
        if not job.done():
            self._jobs.add(job)
            self.later(POLL_MS, lambda: self.when_done(job, then, otherwise))
            return
        self._jobs.discard(job)
        try:
            result = job.result()
        except (BadInput, CouldNot) as error:
            (otherwise or self.complain)(error)
        else:
            then(result)

    def destroy(self) -> None:
        self.gone = True
        for job in self._jobs:
            job.cancel()
        super().destroy()


def clear(frame: tk.Misc) -> None:
    for child in frame.winfo_children():
        child.destroy()
    ttk.Frame(frame).pack()  # Tk would leave an empty frame at its old size
