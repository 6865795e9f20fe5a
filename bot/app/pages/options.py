"""The options that few need."""

import tkinter as tk
from functools import partial
from tkinter import filedialog, ttk

import msgspec

from bot.app import theme
from bot.app.pages.page import Page
from bot.app.preferences import Preferences
from bot.app.shell import Shell
from bot.app.theme import px
from bot.files import home
from bot.games import registry
from bot.jobs.run import SLOWEST_PACE_MS
from calibration import store
from solver.errors import BadInput

ANY_GAME = "Whichever is on screen"
ANY_PROFILE = "(whichever fits)"


class OptionsPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.head("Options", "Most players need none of these. They are remembered.")
        stored = msgspec.structs.asdict(app.preferences)
        self._values = {name: tk.StringVar(self, value) for name, value in stored.items()}
        self._titles_of = {ANY_GAME: ""} | {registry.load(g).title: g for g in registry.GAMES}
        self._values["game"].set(next(t for t, g in self._titles_of.items() if g == stored["game"]))
        self.body.columnconfigure(1, weight=1)
        games = ttk.Combobox(self.body, values=list(self._titles_of), state="readonly")
        self._field("Game", "game", games, "The demo plays this one too.")
        paths = (path for game in registry.GAMES for path in store.stored(home.profiles(), game))
        self._values["profile"].set(named := stored["profile"] or ANY_PROFILE)
        names = dict.fromkeys([ANY_PROFILE, *sorted(map(store.name_of, paths)), named])
        row = self._field(
            "Profile", "profile", ttk.Combobox(self.body, values=[*names], state="readonly")
        )
        manage = ttk.Button(self.body, text="Undo or share…", command=app.profiles)
        manage.grid(row=row, column=2, sticky="w", padx=(px(6), 0), pady=(px(5), 0))
        pace = ttk.Spinbox(self.body, to=SLOWEST_PACE_MS, increment=20)
        self._field("Go slower", "pace", pace, "Milliseconds around each press.")
        self._switch("&Hard mode", "hard")
        wordle = theme.label(self.body, "Wordle", theme.STRONG)
        wordle.grid(row=self.body.grid_size()[1] - 1, sticky="sw", pady=(px(14), px(3)))
        self._switch("Every copy of a letter in the word turns &yellow", "naive_repeats")
        keys = ttk.Combobox(self.body, values=["", "enter", "f5", "button"])
        self._field("Next round", "next", keys, "Keys, or the calibrated button.")
        self._file("Answers", "answers")
        self._file("Guesses", "guesses")
        self._switch("Accented letters in these lists count as &plain ones", "fold_accents")
        self.default_button("Save", self._save)
        self.button("Cancel", app.home)

    def _field(self, title: str, name: str, entry: ttk.Entry, hint: str = "") -> int:
        row = self.body.grid_size()[1]
        theme.label(self.body, title).grid(row=row, sticky="w", padx=(0, px(16)), pady=(px(5), 0))
        entry.configure(textvariable=self._values[name], font=theme.BODY)
        entry.grid(row=row, column=1, sticky="ew", pady=(px(5), 0), ipady=px(1))
        if hint:
            words = theme.label(self.body, hint, theme.SMALL, theme.QUIET)
            words.grid(row=row, column=2, sticky="w", padx=(px(8), 0), pady=(px(5), 0))
        return row

    def _file(self, title: str, name: str) -> None:
        row = self._field(title, name, ttk.Entry(self.body))
        browse = ttk.Button(self.body, text="List…", command=partial(self._browse, name))
        browse.grid(row=row, column=2, sticky="w", padx=(px(6), 0), pady=(px(5), 0))

    def _browse(self, name: str) -> None:
        if path := filedialog.askopenfilename(parent=self, title="Choose a word list - Charlatan"):
            self._values[name].set(path)

    def _switch(self, text: str, name: str) -> None:
        box = ttk.Checkbutton(self.body, variable=self._values[name], style="Switch.TCheckbutton")
        self.caption(box, text)
        box.grid(column=1, columnspan=2, sticky="sw", pady=(px(5), 0))

    def _save(self) -> None:
        typed = {name: value.get().strip() for name, value in self._values.items()}
        typed["game"] = self._titles_of[typed["game"]]
        typed["profile"] = typed["profile"].removeprefix(ANY_PROFILE)
        pace = typed["pace"] = typed["pace"].lstrip("0") or "0"
        try:
            if not (pace.isascii() and pace.isdigit() and float(pace) <= SLOWEST_PACE_MS):
                raise BadInput(f"“Go slower” takes a whole number from 0 to {SLOWEST_PACE_MS}")
            chosen = msgspec.convert(typed, Preferences, strict=False)
        except (BadInput, msgspec.ValidationError) as error:
            self.complain(error)
        else:
            self.app.home(self.app.remember(chosen))
