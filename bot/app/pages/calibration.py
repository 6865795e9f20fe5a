"""Calibration in the picture: confirm or correct the reading, then point out NEW GAME."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING, Any

import msgspec

from bot import calibrate
from bot.app import theme, words
from bot.app.drafts import Draft, Sample, first_draft
from bot.app.pages.page import Page, clear
from bot.app.picture import Picture, Scene
from bot.app.theme import px
from bot.calibrate import Calibration
from bot.games import registry
from bot.vision.cards.reader import CardReader
from bot.vision.reading import Question
from calibration.geometry import Box, Point, bounds
from calibration.skin import NEW_GAME
from templates.pixels import Pixels

if TYPE_CHECKING:
    from bot.app.app import App

CHOICES_IN_A_ROW = 9


class CalibrationPage(Page):
    """Nothing is stored before Save."""

    def __init__(self, app: "App", source: Sequence[Pixels] | Draft) -> None:
        super().__init__(app)
        self._on_point: Callable[[Point], None] | None = None
        self._choices = ttk.Frame(self.body)
        self._choices.pack(side="bottom", fill="x")
        self._picture = Picture(self.body, lambda pixel: self._on_point and self._on_point(pixel))
        self._picture.pack(fill="both", expand=True)
        self._next = self.default_button("", lambda: None)
        self.button("Cancel", app.home)
        if isinstance(source, Draft):
            self._check_reading(source)
        else:
            self._picture.show(Scene(source[0]))
            self._step("Calibrate", "Learning how the game looks…")
            job = partial(first_draft, source, app.preferences, app.likely_game)
            self.when_done(app.thinking_worker.submit(job), partial(self._begin, source[0]))

    def _begin(self, image: Pixels, draft: Draft | None) -> None:
        if draft:
            self._check_reading(draft)
            return
        self._step(
            "No board was learnt", "Choose the game, to hear what is wrong with the picture."
        )
        self._offer(
            {
                registry.load(game).title: partial(self._learn, Sample(game, image))
                for game in self.app.preferences.games()
            }
        )

    def _learn(self, sample: Sample, then: Callable[[Draft], None] | None = None) -> None:
        self._step("Calibrate", "Learning how the game looks…")
        job = self.app.thinking_worker.submit(partial(sample.learn, self.app.preferences))
        self.when_done(job, lambda outcome: (then or self._check_reading)(Draft(sample, outcome)))

    def _check_reading(self, draft: Draft) -> None:
        sample, seen = draft.sample, draft.outcome
        if isinstance(seen, Question):
            self._ask(sample, seen)
            return
        reader = seen.game.reader(None)
        deck = list(reader.table.deck) if isinstance(reader, CardReader) else []
        how = (
            "Click any card that is named wrongly."
            if deck
            else "G is right, Y elsewhere and B absent."
        )
        if 0 < len(deck) <= CHOICES_IN_A_ROW:
            how += f" From low to high, the names are {' '.join(map(words.card, deck))}."
        if seen.skin:
            onward = partial(self._check_button, draft)
            self._step("Is this reading right?", f"{seen.game.title}. {how}", "Yes", onward)
        else:
            again = partial(self._learn, Sample(sample.game, sample.image))
            self._step("Not learnt", "", "Start over", again)
            self.remark(words.sentence(seen.result), theme.BAD)
        scene = Scene(sample.image, seen.result)
        self._picture.show(scene)
        if not deck:
            self._offer_typing(sample)
        elif scene.marks:
            self._on_point = partial(self._correct, draft, scene, deck)

    def _ask(self, sample: Sample, question: Question) -> None:
        def answer(choice: str) -> None:
            self._learn(replace(sample, answers={**sample.answers, question.text: choice}))

        self._step("One thing is not clear", question.text)
        self._picture.show(Scene(sample.image, highlight=question.about))
        self._offer({words.card(choice): partial(answer, choice) for choice in question.choices})

    def _correct(self, draft: Draft, scene: Scene, deck: Sequence[str], pixel: Point) -> None:
        def rename(name: str) -> None:
            self._tell(draft.sample, cards={**draft.sample.hints.cards, corner.centre: name})

        # A mark is a card's top left corner, so the card under a click has the last one before it.
        before = [
            box
            for box, _, _ in scene.marks
            if box.left - box.width / 4 <= pixel.x and box.top - box.height / 8 <= pixel.y
        ]
        if not before:
            return
        corner = min(before, key=lambda box: math.dist(pixel, box.centre))
        self._step(
            "Which card is this?",
            "Choose its name below.",
            "Back",
            partial(self._check_reading, draft),
        )
        self._picture.show(replace(scene, highlight=corner))
        self._on_point = partial(self._correct, draft, scene, deck)
        self._offer({words.card(name): partial(rename, name) for name in deck})

    def _check_button(self, draft: Draft, refusal: str = "") -> None:
        seen = draft.outcome
        assert isinstance(seen, Calibration) and seen.skin and seen.result.placement
        known = NEW_GAME in seen.skin.pictures and not seen.lacks_button
        box = seen.result.placement.box(seen.skin.places[NEW_GAME]) if known else None
        save = partial(self._save, seen, by_button=bool(draft.sample.hints.new_game))
        if known:
            self._step("Is this NEW GAME?", "If not, click the button that is.", "Save", save)
        elif seen.lacks_button:
            self._step("Click NEW GAME", "Click the button that deals a game, in the picture.")
        else:
            self._step(
                "Is there a button?", "If one starts the next round, click it.", "Save", save
            )
        if refusal:
            self.remark(refusal, theme.BAD)
        shown = bounds(seen.image)
        if box and seen.result.marks:  # near enough to read its caption, and its neighbours'
            table = Box.around([box, Scene(seen.image, seen.result).subject])
            shown = table.grown(table.width / 6)
        self._picture.show(Scene(seen.image, highlight=box, close_in_on=shown))
        self._on_point = lambda pixel: self._tell(
            draft.sample, partial(self._try_button, draft), new_game=pixel
        )

    def _try_button(self, old: Draft, new: Draft) -> None:
        if isinstance(new.outcome, Question):
            self._check_reading(new)
        elif new.outcome.skin:
            self._check_button(new)
        else:
            self._check_button(old, words.sentence(new.outcome.result))

    def _save(self, seen: Calibration, *, by_button: bool) -> None:
        app, game = self.app, seen.game

        def saved(_: object) -> None:
            if by_button and "next" in game.flags:
                app.remember(msgspec.structs.replace(app.preferences, next="button"))
            app.home("Calibrated, and ready to play.")

        keep = partial(calibrate.keep, seen, app.preferences.profile or None)
        self.when_done(app.thinking_worker.submit(keep), saved)

    def _tell(self, old: Sample, then: Callable[[Draft], None] | None = None, **hint: Any) -> None:
        self._learn(replace(old, hints=replace(old.hints, **hint)), then)

    def _step(
        self, title: str, advice: str, button: str = "", action: Callable[[], None] | None = None
    ) -> None:
        self.head(title, advice)
        self._on_point = None
        clear(self._choices)
        self.focus_set()
        self._next.configure(text=button or "Save", command=action or "")
        self._next.state(["!disabled" if action else "disabled"])

    def _offer(self, choices: Mapping[str, Callable[[], None]]) -> None:
        table = ttk.Frame(self._choices)
        table.pack(pady=(px(8), 0))
        for number, (text, action) in enumerate(choices.items()):
            row, column = divmod(number, CHOICES_IN_A_ROW)
            button = ttk.Button(table, text=text, command=action, width=-3)
            button.grid(row=row, column=column, padx=px(2), pady=px(2))

    def _offer_typing(self, sample: Sample) -> None:
        def use(_: object = None) -> str:
            self._tell(sample, board=entry.get().strip() or None)
            return "break"  # or Enter would press the default button too

        hint = "If it is wrong, type the rows, as in: crane=BYBBG slate=GGBBG"
        theme.paragraph(self._choices, hint, face=theme.SMALL).pack(pady=(px(8), px(2)))
        entry = ttk.Entry(self._choices, font=theme.BODY)
        entry.insert(0, sample.hints.board or "")
        entry.bind("<Return>", use)
        entry.pack(side="left", fill="x", expand=True, padx=(0, px(6)))
        ttk.Button(self._choices, text="Use these", command=use).pack(side="left")
