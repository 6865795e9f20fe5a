"""Calibration in the picture: point out what was not found, check the reading, then NEW GAME."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_uppercase
from tkinter import ttk
from typing import Any

import msgspec

from bot.app import theme, words
from bot.app.drafts import Draft, Sample, first_draft
from bot.app.pages.page import Page, clear
from bot.app.picture import Picture, Scene
from bot.app.shell import Shell
from bot.app.theme import px
from bot.engine.game_picture import Screenshot
from bot.games import registry
from bot.jobs import calibrate
from bot.jobs.calibrate import Calibration
from bot.vision.cards.reader import CardReader
from bot.vision.reading import Reading
from bot.vision.tiles import palette
from calibration.hints import RANKS, Hints, Question, target_of
from calibration.skin import NEW_GAME
from calibration.table import CARD_BACK, NO_CARD
from templates.geometry import Box, Point, bounds

CHOICES_IN_A_ROW, PLACES_IN_A_ROW, NAMES_IN_A_ROW = 9, 5, 11
BLANKS = {"empty": NO_CARD, "face down": CARD_BACK}
MEANINGS = {meaning: meaning for meaning in palette.MEANINGS.values()}
LEAST_ZOOM = 0.6
"""A picture that is shown any smaller is too coarse for a click on a rank."""


class CalibrationPage(Page):
    """Nothing is stored before Save."""

    def __init__(
        self,
        app: Shell,
        source: Sequence[Screenshot] | Sample | Draft,
        clicked: Point | None,
        then: Callable[[str], None],
    ) -> None:
        super().__init__(app)
        self._clicked, self._is_correction, self._then = clicked, clicked is not None, then
        self._on_point: Callable[[Point], None] | None = None
        self._visited: list[Callable[[], None]] = []
        """Each shows one of the steps so far, for Back."""
        self._choices = ttk.Frame(self.body)
        self._choices.pack(side="bottom", fill="x")
        self._picture = Picture(self.body, lambda pixel: self._on_point and self._on_point(pixel))
        self._picture.pack(fill="both", expand=True)
        self._next = self.default_button("", lambda: None)
        self.shortcuts["Escape"] = self.button("Cancel", partial(then, "")).invoke
        self._back = self.button("&Back", self._go_back)
        if isinstance(source, Draft):
            self._visit(self._check_reading, source)
        elif isinstance(source, Sample):
            self._picture.show(Scene(source.image))
            self._learn(source)
        else:
            self._picture.show(Scene(source[0].image))
            self._step("Calibrate", "Learning how the game looks…")
            job = partial(
                first_draft, source, app.preferences, app.preferences.games(app.likely_game)
            )
            self.when_done(app.thinking_worker.submit(job), partial(self._begin, source[0]))

    def _visit(self, step: Callable[..., None], *arguments: object) -> None:
        self._visited.append(partial(step, *arguments))
        self._visited[-1]()

    def _go_back(self) -> None:
        self._visited.pop()
        self._visited[-1]()

    def _begin(self, shot: Screenshot, draft: Draft | None) -> None:
        if draft:
            self._visit(self._check_reading, draft)
        else:
            self._visit(self._choose_game, shot)

    def _choose_game(self, shot: Screenshot) -> None:
        self._step("Which game is this?", "Choose it, and then point out what Charlatan asks for.")
        self._picture.show(Scene(shot.image))
        samples = [
            Sample(g, shot.image, windows=shot.windows) for g in self.app.preferences.games()
        ]
        self._offer({registry.load(s.game).title: partial(self._learn, s) for s in samples})

    def _learn(self, sample: Sample, then: Callable[[Draft], None] | None = None) -> None:
        self._step("Calibrate", "Learning how the game looks…")
        self._back.state(["disabled"])
        job = self.app.thinking_worker.submit(partial(sample.learn, self.app.preferences))
        step = then or self._check_reading
        self.when_done(job, lambda outcome: self._visit(step, Draft(sample, outcome)))

    def _check_reading(self, draft: Draft) -> None:
        sample, seen = draft.sample, draft.outcome
        if isinstance(seen, Question):
            self._ask(sample, seen)
            return
        if unknown := [name for name in seen.points_needed if name not in sample.hints.points]:
            self._ask_for_point(draft, unknown[0], words.sentence(seen.result))
            return
        reader = seen.game.reader(seen.skin)
        deck = list(reader.table.deck) if isinstance(reader, CardReader) else []
        drawn = reader.spelling if isinstance(reader, CardReader) else {}
        names = {words.card(drawn.get(name, name)): name for name in deck}
        how = (
            "Click any card that is named wrongly."
            if deck
            else "G is right, Y elsewhere and B absent. Click any tile that is wrong."
        )
        if 0 < len(deck) <= CHOICES_IN_A_ROW:
            how += f" From low to high, the names are {' '.join(names)}."
        if seen.skin and seen.skin.guesses:
            how += " A name with ? is a guess, which play will check."
        if isinstance(reader, CardReader) and reader.table.buttons:
            how += " C marks a cell, F a foundation, and r, g and b the dragons' buttons."
        choices: dict[str, Callable[[], None]] = {}
        if deck:
            choices["Correct a place…"] = partial(self._visit, self._choose_point, draft)
        if seen.skin:
            onward = partial(self._visit, self._check_button, draft)
            if seen.skin.file and NEW_GAME in seen.skin.pictures and self._is_correction:
                onward = partial(self._save, sample, seen)
            self._step("Is this reading right?", f"{seen.game.title}. {how}", "Yes", onward)
        else:
            again = partial(self._learn, replace(sample, hints=Hints(), answers={}))
            self._step("Not learnt", "", "Start over", again)
            self.remark(words.sentence(seen.result), theme.BAD)
            choices["Take a new picture"] = self.app.calibrate_from_screen
        self._offer(choices)
        self._picture.show(_with_places(seen))
        if not (deck and seen.skin):
            self._offer_typing(sample, "the position" if deck else "the rows, as in: crane=BYBBG")
        names |= BLANKS if deck else {each: each for each in ascii_uppercase} | MEANINGS
        if seen.result.marks:
            self._on_point = partial(self._visit, self._correct, draft, names)
        clicked, self._clicked = self._clicked, None
        if clicked and self._on_point:
            self._on_point(clicked)

    def _choose_point(self, draft: Draft) -> None:
        assert isinstance(draft.outcome, Calibration)
        self._step("Which place is wrong?", "Choose it below, and then click where it is.")
        self._picture.show(_with_places(draft.outcome, whole=True))
        names = calibrate.points_of(draft.outcome.game)
        ask = partial(self._visit, self._ask_for_point, draft)
        self._offer({name.replace("-", " "): partial(ask, name) for name in names}, PLACES_IN_A_ROW)

    def _ask_for_point(
        self, draft: Draft, name: str, why: str = "", near: Box | None = None
    ) -> None:
        def point(pixel: Point) -> None:
            if name in RANKS and not near and self._picture.placement.x_scale < LEAST_ZOOM:
                again = "Click it once more, now that it is larger."
                self._visit(self._ask_for_point, draft, name, again, Box(*pixel, 0, 0).grown(150))
            else:
                self._learn(draft.sample.with_point(name, pixel))

        assert isinstance(draft.outcome, Calibration)
        self._step(f"Click {target_of(name)}", why)
        scene = _with_places(draft.outcome, whole=True)
        self._picture.show(replace(scene, close_in_on=near or scene.close_in_on))
        self._on_point = point

    def _ask(self, sample: Sample, question: Question) -> None:
        def answer(choice: str) -> None:
            self._learn(replace(sample, answers={**sample.answers, question.text: choice}))

        self._step("One thing is not clear", question.text)
        self._picture.show(Scene(sample.image, highlight=question.about))
        self._offer({words.card(choice): partial(answer, choice) for choice in question.choices})

    def _correct(self, draft: Draft, names: Mapping[str, str], pixel: Point) -> None:
        def rename(name: str) -> None:
            # A tile may be given both a letter and a meaning, so each has a pixel of its own.
            at = corner.moved(name in MEANINGS.values(), 0).centre
            self._tell(draft.sample, cards={**draft.sample.hints.cards, at: name})

        assert isinstance(draft.outcome, Calibration)
        scene = Scene(draft.sample.image, draft.outcome.result)
        # A mark is a card's top left corner, so the card under a click has the last one before it.
        before = [
            box
            for box, _, _ in scene.marks
            if box.left - box.width / 4 <= pixel.x and box.top - box.height / 8 <= pixel.y
        ]
        marked = before or [box for box, _, _ in scene.marks] or [Box(*pixel, 0, 0)]
        corner = min(marked, key=lambda box: math.dist(pixel, box.centre))
        thing = "card" if draft.outcome.game.has_cards else "tile"
        self._step(f"Which {thing} is this?", "Choose its name below.")
        self._picture.show(replace(scene, highlight=corner))
        self._on_point = partial(self._correct, draft, names)
        for is_short in (True, False):
            offered = {text: name for text, name in names.items() if (len(text) <= 3) == is_short}
            self._offer(
                {text: partial(rename, name) for text, name in offered.items()}, NAMES_IN_A_ROW
            )

    def _check_button(self, draft: Draft, refusal: str = "") -> None:
        seen = draft.outcome
        assert isinstance(seen, Calibration) and seen.skin and seen.result.placement
        known = NEW_GAME in seen.skin.pictures and not seen.lacks_button
        box = seen.result.placement.box(seen.skin.places[NEW_GAME]) if known else None
        save = partial(self._save, draft.sample, seen)
        if known:
            self._step("Is this NEW GAME?", "If not, click the button that is.", "Save", save)
        elif seen.lacks_button:
            advice = "Click the button that deals a game. If you skip this, a run will ask you."
            self._step("Click NEW GAME", advice, "Save without it", save)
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
        self._on_point = lambda pixel: self._learn(
            draft.sample.with_point(NEW_GAME, pixel), partial(self._try_button, draft)
        )

    def _try_button(self, old: Draft, new: Draft) -> None:
        if isinstance(new.outcome, Question):
            self._check_reading(new)
        elif new.outcome.skin:
            self._check_button(new)
        else:
            self._check_button(old, words.sentence(new.outcome.result))

    def _save(self, sample: Sample, seen: Calibration) -> None:
        app, game, seen = self.app, seen.game, replace(seen, windows=sample.windows)

        def saved(stored: calibrate.Stored) -> None:
            notices = ["Calibrated, and ready to play.", stored.notice * (not stored.is_added)]
            if NEW_GAME in sample.hints.points and not game.has_cards:
                notices += [app.remember(msgspec.structs.replace(app.preferences, next="button"))]
            self._then("\n".join(filter(None, notices)))

        keep = partial(calibrate.keep, seen, sample.profile_name(app.preferences))
        self.when_done(app.thinking_worker.submit(keep), saved)

    def _tell(self, old: Sample, **hint: Any) -> None:
        self._learn(replace(old, hints=replace(old.hints, **hint)))

    def _step(
        self, title: str, advice: str, button: str = "", action: Callable[[], None] | None = None
    ) -> None:
        self.head(title, advice)
        self._on_point = None
        clear(self._choices)
        self.focus_set()
        self._next.configure(text=button or "Save", command=action or "")
        self._next.state(["!disabled" if action else "disabled"])
        self._back.state(["!disabled" if len(self._visited) > 1 else "disabled"])

    def _offer(
        self, choices: Mapping[str, Callable[[], None]], in_a_row: int = CHOICES_IN_A_ROW
    ) -> None:
        table = ttk.Frame(self._choices)
        table.pack(pady=(px(8), 0))
        for number, (text, action) in enumerate(choices.items()):
            row, column = divmod(number, in_a_row)
            button = ttk.Button(table, text=text, command=action, width=-3)
            button.grid(row=row, column=column, padx=px(2), pady=px(2))

    def _offer_typing(self, sample: Sample, what: str) -> None:
        def use(_: object = None) -> str:
            self._tell(sample, board=entry.get().strip() or None)
            return "break"  # or Enter would press the default button too

        hint = f"Or type {what}"
        theme.paragraph(self._choices, hint, face=theme.SMALL).pack(pady=(px(8), px(2)))
        entry = ttk.Entry(self._choices, font=theme.BODY)
        entry.insert(0, sample.hints.board or "")
        entry.bind("<Return>", use)
        entry.pack(side="left", fill="x", expand=True, padx=(0, px(6)))
        ttk.Button(self._choices, text="Use these", command=use).pack(side="left")


def _with_places(seen: Calibration, *, whole: bool = False) -> Scene:
    """The reading or the failure, with the name of each slot and button that has been placed."""
    result = seen.result
    if isinstance(result, Reading):
        result = replace(result, marks=(*result.marks, *seen.places))
    return Scene(seen.image, result, close_in_on=bounds(seen.image) if whole else None)
