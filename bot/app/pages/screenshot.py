"""A saved or pasted screenshot: its reading, and the way to win it."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import filedialog, ttk

from bot.app import theme, words
from bot.app.pages.page import Page
from bot.app.picture import Picture, Scene
from bot.app.shell import Shell
from bot.app.sightings import GameFinder, Shot, Sighting
from bot.app.theme import px
from bot.errors import StoppedByUser
from bot.files import images
from bot.games import registry
from bot.games.game import Advice
from bot.vision.reading import Reading
from calibration.geometry import bounds
from templates.pixels import Pixels


def choose_file(page: Page) -> Callable[[], Pixels] | None:
    kinds = [("Pictures", " ".join(sorted(images.SUFFIXES))), ("All files", "*")]
    title = "Open a screenshot - Charlatan"
    name = filedialog.askopenfilename(parent=page, title=title, filetypes=kinds)
    return partial(images.load, Path(name)) if name else None


class ScreenshotPage(Page):
    def __init__(self, app: Shell, load: Callable[[], Pixels] | None, no_cheat: bool) -> None:
        super().__init__(app)
        self._no_cheat = no_cheat
        self._picture = Picture(self.body)
        self._panel = ttk.Frame(self.body)
        self._steps = tk.Text(self._panel, width=1, height=8, font=theme.BODY, wrap="word")
        self._steps.configure(relief="flat", background=theme.WELL, padx=px(10), pady=px(6))
        self._steps.configure(highlightbackground=theme.WELL, state="disabled", takefocus=True)
        bar = ttk.Scrollbar(self._panel, command=self._steps.yview)
        self._steps.configure(yscrollcommand=bar.set)
        bar.pack(side="right", fill="y")
        self._steps.pack(fill="x")
        self._picture.pack(fill="both", expand=True)
        self.default_button("Back", app.home)
        self.shortcuts["Control-o"] = self.button("&Open…", self._open).invoke
        paste = partial(app.screenshot, images.from_clipboard, no_cheat)
        self.shortcuts["Control-v"] = self.button("&Paste", paste).invoke
        self._calibrate = self.button("&Calibrate from it", lambda: None)
        self._calibrate.state(["disabled"])
        self.head("Screenshot", "Reading…" if load else "Test the reading, and see the solution.")
        self._picture.show(None, "Open a screenshot of the game, or paste one.")
        if load:
            self.when_done(app.thinking_worker.submit(partial(self._read, load)), self._show)

    def _open(self) -> None:
        if load := choose_file(self):
            self.app.screenshot(load, self._no_cheat)

    def _read(self, load: Callable[[], Pixels]) -> Sighting:
        image = load()
        with images.within_memory("the picture"):
            return GameFinder(self.app.preferences).read(Shot(bounds(image), image))

    def _show(self, seen: Sighting) -> None:
        self.app.likely_game = seen.game
        self._picture.show(Scene(seen.shot.image, seen.result))
        self._calibrate.configure(command=partial(self.app.calibrate, [seen.shot.screenshot]))
        self._calibrate.state(["!disabled"])
        if seen.game and isinstance(seen.result, Reading):
            self.head(registry.load(seen.game).title, "Solving…")
            solve = partial(self._solve, seen.game, seen.result.position)
            self.when_done(self.app.thinking_worker.submit(solve), self._advise)
        else:
            self.head("Not read")
            cure = "If the game is all there, its art is new: press “Calibrate from it”."
            self.remark(f"{words.sentence(seen.result)} {cure * (not seen.game)}", theme.BAD)

    def _solve(self, name: str, position: object) -> Advice:
        game = self.app.preferences.load_game(name, no_cheat=self._no_cheat)
        game.progress = self._give_up_if_gone
        return game.advise(game.board_in(position))

    def _give_up_if_gone(self, done: int, total: int | None) -> None:
        if self.gone:
            raise StoppedByUser

    def _advise(self, advice: Advice) -> None:
        if advice.found:
            self.remark("Read and solved.", theme.GOOD)
        else:
            self.remark(words.sentence(advice.lines[-1]), theme.DOUBT)
        self._panel.pack(side="bottom", fill="x", pady=(px(8), 0), before=self._picture)
        self._steps.configure(state="normal")
        self._steps.insert("end", "\n".join(line.strip() for line in advice.lines))
        self._steps.configure(state="disabled")
