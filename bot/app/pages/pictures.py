"""A folder of screenshots: which of them fail, and the way to correct those."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tkinter import filedialog
from typing import Any

from bot.app import words
from bot.app.drafts import Sample
from bot.app.pages.page import Page
from bot.app.picture import Picture, Scene
from bot.app.shell import Shell
from bot.app.survey import GameRecogniser, MonitorPicture
from bot.app.table import Table
from bot.app.theme import px
from bot.engine.game_picture import Screenshot
from bot.files import images
from bot.jobs import verdict
from bot.jobs.verdict import Answers, Entry, Verdict
from bot.vision.reading import Reading, Unreadable
from solver.errors import BadInput
from templates.geometry import Point, bounds

HOW = "To correct a picture, click the card or tile that is wrong."


@dataclass(frozen=True)
class Row:
    """The picture itself is loaded again when it is chosen, since a folder may hold hundreds."""

    entry: Entry
    game: str | None = None
    result: Reading[Any] | Unreadable | None = None


class PicturesPage(Page):
    def __init__(self, app: Shell, folder: Path, answers: Path | None, notice: str) -> None:
        super().__init__(app)
        self._folder, self._answers, self._notice = folder, answers, notice
        self._table = Table[Row](self.body, {"": 70, "Picture": 170, "Reading": 200}, self._choose)
        self._table.pack(side="bottom", fill="x", pady=(px(8), 0))
        self._picture = Picture(self.body, self._correct)
        self._picture.pack(fill="both", expand=True)
        self.default_button("Close", app.home)
        self.button("&Calibrate from it", self._correct)
        self.button("Compare with &answers…", self._choose_answers)
        self.head("Screenshots", "Reading…")
        self.when_done(app.thinking_worker.submit(self._read_all), self._show)

    def _read_all(self) -> list[Row]:
        chosen, listed = self.app.preferences, self._answers and Answers(self._answers)
        if not (files := images.in_folder(self._folder)):
            raise BadInput(f"{self._folder} holds no pictures; choose another folder")
        finder, rows = GameRecogniser(chosen, chosen.games()), []
        for file in (str(each) for each in files if not self.gone):
            answer = listed.of(file) if listed else None
            try:
                image = images.load(Path(file))
                with images.within_memory(file):
                    seen = finder.read(MonitorPicture(bounds(image), image))
            except BadInput as error:
                rows.append(Row(Entry.of(file, None, None, str(error), answer)))
                continue
            board = str(seen.result.position) if isinstance(seen.result, Reading) else None
            entry = Entry.of(
                file, seen.game, board, str(seen.result) if board is None else "", answer
            )
            rows.append(Row(entry, seen.game, seen.result))
        return sorted(rows, key=lambda row: row.entry.rank)

    def _show(self, rows: list[Row]) -> None:
        entries = [row.entry for row in rows]
        self.head(verdict.summary(entries, is_compared=bool(self._answers)))
        cells = [
            (e.heading, Path(e.file).name, e.board or words.sentence(e.error)) for e in entries
        ]
        self._table.show(list(zip(rows, cells, strict=True)))

    def _choose(self, row: Row) -> None:
        entry, notice, self._notice = row.entry, self._notice, ""
        due = f"Expected: {entry.expected or 'no board'}." * (entry.verdict is Verdict.WRONG)
        self.remark(notice or " ".join(filter(None, [words.sentence(entry.error), due, HOW])))
        try:
            self._picture.show(Scene(images.load(Path(entry.file)), row.result))
        except BadInput:
            self._picture.show(None)

    def _correct(self, pixel: Point | None = None) -> None:
        if not ((row := self._table.chosen) and (image := self._picture.image) is not None):
            return
        source = Sample(row.game, image) if row.game else [Screenshot(image)]
        self.app.calibrate(source, pixel, partial(self.app.pictures, self._folder, self._answers))

    def _choose_answers(self) -> None:
        title = "Choose a table with the columns file and board - Charlatan"
        if name := filedialog.askopenfilename(parent=self, title=title, initialdir=self._folder):
            self.app.pictures(self._folder, Path(name))
