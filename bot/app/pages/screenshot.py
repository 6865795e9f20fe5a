"""A saved or pasted screenshot: its reading, and the way to win it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tkinter import filedialog, ttk
from typing import Any

from bot.app import outlines, theme, words
from bot.app.drafts import Sample
from bot.app.pages.page import Page
from bot.app.pages.review import ReviewPage
from bot.app.picture import Picture, Scene, redraw
from bot.app.shell import Shell
from bot.app.survey import GameRecogniser, MonitorPicture, Recognition
from bot.app.theme import px
from bot.errors import StoppedByUser
from bot.files import images
from bot.games import profiles
from bot.games.game import Advice, Game
from bot.games.solitaire.game import Solitaire
from bot.games.wordle.advice import words_left
from bot.games.wordle.game import Wordle
from bot.jobs.coach import Stage, walk_through
from bot.vision.reading import Reading
from solver.wordle.rules import could_all_be_right
from templates.geometry import Box, Point, bounds
from templates.pixels import Pixels

LIKELIEST_SHOWN = 10


def choose_file(page: Page) -> Callable[[], Pixels] | None:
    kinds = [("Pictures", " ".join(sorted(images.SUFFIXES))), ("All files", "*")]
    title = "Open a screenshot - Charlatan"
    name = filedialog.askopenfilename(parent=page, title=title, filetypes=kinds)
    return partial(images.load, Path(name)) if name else None


class ScreenshotPage(Page):
    """The answer is the page's heading."""

    def __init__(self, app: Shell, load: Callable[[], Pixels] | None, no_cheat: bool) -> None:
        super().__init__(app)
        self._no_cheat = no_cheat
        self._panel = ttk.Frame(self.body)
        self._panel.pack(side="bottom", fill="x", pady=(px(8), 0))
        self._seen: Recognition | None = None
        self._picture = Picture(self.body, self._correct)
        self._picture.pack(fill="both", expand=True)
        self.default_button("Close", app.home)
        self.shortcuts["Control-o"] = self.button("&Open…", self._open).invoke
        paste = partial(app.screenshot, images.from_clipboard, no_cheat)
        self.shortcuts["Control-v"] = self.button("&Paste", paste).invoke
        self.button("&Folder…", self._open_folder)
        self._calibrate = self.button("&Calibrate from it", self._correct)
        self._calibrate.state(["disabled"])
        self.head("Screenshot", "Reading…" if load else "Test the reading, and see the solution.")
        self._picture.show(None, "Open a screenshot of the game, or paste one.")
        if load:
            self._think(partial(self._read, load), self._show)

    def _open(self) -> None:
        if load := choose_file(self):
            self.app.screenshot(load, self._no_cheat)

    def _open_folder(self) -> None:
        if name := filedialog.askdirectory(parent=self, title="Open screenshots - Charlatan"):
            self.app.pictures(Path(name))

    def _correct(self, pixel: Point | None = None) -> None:
        """A click counts only on the screenshot itself, and not on a later position."""
        if (seen := self._seen) and (pixel is None or self._picture.image is seen.shot.image):
            source = Sample(seen.game, seen.shot.image) if seen.game else [seen.shot.screenshot]
            self.app.calibrate(source, pixel)

    def _think(self, job: Callable[[], Any], then: Callable[[Any], None]) -> None:
        self.when_done(self.app.thinking_worker.submit(job), then)

    def _read(self, load: Callable[[], Pixels]) -> Recognition:
        image = load()
        with images.within_memory("the picture"):
            return GameRecogniser(self.app.preferences, self.app.preferences.games()).read(
                MonitorPicture(bounds(image), image)
            )

    def _show(self, seen: Recognition) -> None:
        app, image = self.app, seen.shot.image
        app.likely_game = seen.game
        self._picture.show(Scene(image, seen.result))
        self._seen = seen
        self._calibrate.state(["!disabled"])
        if not (seen.game and isinstance(seen.result, Reading)):
            self.head("Not read")
            cure = "If the game is all there, its art is new: press “Calibrate from it”."
            cure = "Click a card or tile to say what it is." if seen.game else cure
            self.remark(f"{words.sentence(seen.result)} {cure}", theme.BAD)
            return
        game = app.preferences.load_game(seen.game, no_cheat=self._no_cheat)
        game.progress = self._give_up_if_gone
        self.head(game.title, "Solving…")
        if isinstance(game, Solitaire):
            self._think(partial(self._walk, game, image), partial(self._offer_steps, seen))
        else:
            board = game.board_in(seen.result.position)
            self._think(partial(game.advise, board), partial(self._show_guess, game, board))

    def _give_up_if_gone(self, done: int, total: int | None) -> None:
        if self.gone:
            raise StoppedByUser

    def _panel_button(self, text: str, action: Callable[[], object], side: Any) -> ttk.Button:
        button = ttk.Button(self._panel, command=action, width=-10)
        self.caption(button, text)
        button.pack(side=side)
        return button

    # A solitaire

    def _walk(self, game: Solitaire[Any], image: Pixels) -> list[Stage]:
        reader = profiles.reader_for(game, self.app.preferences.profile or None)
        return walk_through(game, reader, image)

    def _offer_steps(self, seen: Recognition, stages: Sequence[Stage]) -> None:
        image, last, number = seen.shot.image, len(stages) - 1, 0
        if not last:
            self.head(
                stages[0].hint.verdict, colour=theme.TEXT if stages[0].hint.is_over else theme.DOUBT
            )
            return
        boxes = [box for stage in stages for _, box in stage.cards]
        boxes += [box for stage in stages for box, _ in outlines.bars(stage.hint)]
        table = Box.around(boxes).grown(boxes[0].width / 5)

        def go(step: int) -> None:
            nonlocal number
            number = min(max(number + step, 0), last)
            hint, cards = stages[number].hint, stages[number].cards
            self.head(hint.verdict)
            place.configure(text=f"Move {number + 1} of {last}" if number < last else "")
            move.configure(text=words.move(hint))
            picture = redraw(image, stages[0].cards, cards) if number else image
            # The labels show how the screenshot was read. Later cards are ours, and need none.
            reading = None if number else seen.result
            self._picture.show(Scene(picture, reading, close_in_on=table, bars=outlines.bars(hint)))

        words_space = ttk.Frame(self._panel, height=px(44))  # so that the picture keeps its size
        words_space.pack(fill="x")
        words_space.pack_propagate(False)
        move = theme.paragraph(words_space, colour=theme.TEXT)
        self.shortcuts["Left"] = self._panel_button("&Back", partial(go, -1), "left").invoke
        self.shortcuts["Right"] = self._panel_button("&Next", partial(go, 1), "right").invoke
        place = theme.label(self._panel, colour=theme.QUIET)
        place.pack(expand=True)
        go(0)

    # Wordle

    def _show_guess(self, game: Game[Any], board: Any, advice: Advice) -> None:
        def ask_for_review() -> None:
            assert isinstance(game, Wordle)
            self.app.show(ReviewPage(self.app, game, lambda: board, back=self), keep_old=True)

        if advice.found:
            fits = advice.record["candidates"]
            likeliest = " ".join(fits[:LIKELIEST_SHOWN]).upper()
            self.head(advice.answer, f"{words_left(len(fits))}. Likeliest: {likeliest}")
        else:
            self.head("No word fits")
            self.remark(words.sentence(advice.answer), theme.DOUBT)
        if not could_all_be_right(board.clues, board.repeats):
            return
        if board.clues:
            self._panel_button("&Review my game", ask_for_review, "right")
