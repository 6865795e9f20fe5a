"""What may be pressed between two games, and the player who shows the way."""

import random
from dataclasses import replace
from itertools import count

import pytest

from bot.desktop.protocol import Cover
from bot.engine import game_picture, limits
from bot.files import images
from bot.games import profiles, registry
from bot.games.game import Options
from bot.vision import screens
from templates.geometry import Box, Point
from tests.games.stand_ins import quirks_for
from tests.loop import questions
from tests.loop.conftest import EASY_DEAL
from tests.loop.questions import Browser, Question
from tests.loop.stage import HOPELESS, NEARLY_WON, Stage
from tests.loop.stand_ins import source, stand_in

DISC, NEW_GAME, YES = Point(700, 90), Point(480, 517), Point(405, 300)
ANOTHER = Question("Another game?")


@pytest.fixture(autouse=True)
def short_wait_for_the_user(monkeypatch):
    monkeypatch.setattr(limits, "ASK_SECONDS", 10.0)


def table(*quirks, board=NEARLY_WON["molek"], options=None):
    """The stand-in, on which every later deal is easy."""
    stage = stand_in("molek", options, quirks=quirks, board=board, deal=0.3)
    stage.game._game.deal = lambda now: stage.game.table.deal(EASY_DEAL, now)
    return stage


def on_screen(stage, point):
    return Point(stage.at.x + point.x, stage.at.y + point.y)


def asked(result):
    return [event for event in result.all("paused") if event["cause"] == "teach"]


def taught_steps(game="molek"):
    skins = profiles.editions(game, None, pytest.fail)
    return [step for skin in skins for step in skin.taught_steps]


def when_asked(stage, *actions):
    """The player does one thing a second: a click at a point, or anything else."""

    def begin():
        for second, action in zip(count(1), actions):
            stage.after(second, action if callable(action) else lambda at=action: stage.click(at))

    stage.on("paused", begin)


def until_asked(stage, wins=2):
    stage.on("paused", lambda: stage.run.cancel())
    return stage.play(wins=wins)


def dialog_of(*captions, leads_on):
    """A quirk: a win brings up these buttons side by side. Returns it, and what was pressed."""
    quirks, pressed = quirks_for(source("molek")), []
    places = dict(zip(captions, map(quirks.button, (-75, 75)), strict=False))

    class Ours(quirks.WinDialog):
        def takes(self, down, at, now):
            won = len(self.table.collapses_at) == 4
            for caption in (c for c, box in places.items() if won and box.collidepoint(at)):
                pressed.extend([caption] * down)
                if down and caption == leads_on:
                    self.game.deal(now)
            return won

        def draw(self, scene, now):
            won = len(self.table.collapses_at) == 4
            return scene + quirks.dialog("You won!", places) if won else scene

    return Ours, pressed


@pytest.mark.usefixtures("shared")
class TestOnTheStandIn:
    def test_answers_a_dialog_that_hides_each_win(self):
        stage = table("windialog")
        result = stage.play(wins=3)
        assert (result.end["status"], result.end["wins"], stage.game.wins) == (0, 3, 3)
        assert not result.all("paused")

    def test_is_shown_once_how_to_give_a_game_up(self):
        def hopeless():
            return table("confirm", board=HOPELESS["molek"], options=Options(no_cheat=True))

        stage = hopeless()
        when_asked(stage, on_screen(stage, YES))
        assert stage.play().end["wins"] == 1
        later = hopeless()
        later.game.table.deal("6D0897 DT996K V7T8V0 8V0TK7 6DV9TK 8K70D6", -9)
        result = later.play()
        assert (result.end["wins"], result.all("paused")) == (1, [])
        assert [press["what"] for press in result.all("press")] == ["NEW GAME", "taught step 1"]

    def test_answers_no_question_that_it_was_not_shown_and_keeps_its_whole_picture(self, home):
        stage = table("erase")
        result = stage.play(wins=2)
        (incident,) = result.all("incident")
        assert (result.end["status"], "wrong-button" in stage.told) == (1, False)
        assert "press" not in stage.between(result.all("move")[-1]["at"] + 1, stage.now())
        for name in (incident["frame"], result.end["frame"]):
            frame = images.load(next(home.rglob(name)))
            assert (frame[60:] == stage.grab(stage.window())[60:]).all()

    @pytest.mark.parametrize("caption", ["Play again", "New game", "New deal"])
    def test_presses_a_caption_that_starts_a_game_and_never_the_one_beside_it(self, caption):
        quirk, pressed = dialog_of("Quit", caption, leads_on=caption)
        assert table(quirk).play(wins=2).end["wins"] == 2
        assert set(pressed) == {caption}

    @pytest.mark.parametrize("captions", [("Yes", "OK"), ("Continue", "Pay again")])
    def test_with_no_plain_caption_and_nobody_there_it_ends_and_says_what_to_do(self, captions):
        quirk, pressed = dialog_of(*captions, leads_on=None)
        result = table(quirk).play(wins=2)
        (request,) = asked(result)
        assert (result.end["status"], pressed) == (1, [])
        assert "start the next game by hand" in result.end["reason"]
        assert result.end["at"] - request["at"] == pytest.approx(request["seconds"], abs=2)

    def test_is_shown_a_win_screen_once_and_the_next_run_remembers(self):
        stage = table("winscreen")
        stage.on("paused", lambda: stage.after(1, lambda: stage.click(on_screen(stage, DISC))))
        stage.on("paused", lambda: stage.after(3, lambda: stage.click(on_screen(stage, NEW_GAME))))
        result = stage.play(wins=3)
        assert (result.end["wins"], stage.game.wins, len(asked(result))) == (3, 3, 1)
        later = table("winscreen")
        result = later.play(wins=3)
        assert (result.end["wins"], later.game.wins, result.all("paused")) == (3, 3, [])

    def test_keeps_no_click_that_went_to_another_window_or_did_nothing(self):
        stage = table("winscreen")
        stage.pop_up(Box(0, 0, 50, 30))
        clicks = [Point(20, 20), *(on_screen(stage, at) for at in (Point(480, 14), DISC))]

        def show():
            for index, at in enumerate(clicks):
                stage.after(1 + index, lambda at=at: stage.click(at))

        stage.on("paused", show)
        assert stage.play(wins=2).end["wins"] == 2
        (step,) = taught_steps()
        assert step.button.moved(*step.corner).contains(DISC)

    @staticmethod
    def left_on_its_win_screen(quirk):
        stage = table(quirk)
        assert stage.play().end["wins"] == 1
        stage.sleep(5)
        return stage

    def test_asks_at_the_start_of_a_run_and_a_later_run_needs_no_help(self):
        stage = self.left_on_its_win_screen("winscreen")
        when_asked(stage, on_screen(stage, DISC))
        result = stage.play()
        assert (result.end["wins"], len(asked(result))) == (1, 1)
        result = self.left_on_its_win_screen("winscreen").play()
        assert (result.end["wins"], result.all("paused")) == (1, [])

    def test_presses_play_again_at_the_start_of_a_run(self):
        result = self.left_on_its_win_screen("windialog").play()
        assert (result.end["wins"], result.all("paused")) == (1, [])

    def test_does_not_press_a_taught_place_that_looks_different(self):
        stage = table("winscreen")
        stage.on("paused", lambda: stage.after(1, lambda: stage.click(on_screen(stage, DISC))))
        assert stage.play(wins=2).end["wins"] == 2
        quirk, _ = dialog_of("Quit", leads_on=None)
        later = table(quirk)
        (request,) = asked(later.play(wins=2))
        assert later.between(request["at"] - 2, later.now(), ignoring=("move",)) == []


def teach(question=ANOTHER):
    stage = Browser(question)
    when_asked(stage, lambda: stage.click(stage.place_of("Yes")))
    result = stage.play(wins=2)
    assert (result.end["wins"], stage.answers, len(asked(result))) == (2, [], 1)
    return result


@pytest.mark.usefixtures("easy_deals")
class TestInABrowser:
    def test_says_each_press_and_when_it_is_safe_to_leave(self):
        assert not teach().tally.is_safe_to_leave
        stage = Browser(replace(ANOTHER, heading="You won in 107 moves"))
        result = stage.play(wins=3)
        presses = [(press["what"], press["why"]) for press in result.all("press")]
        assert presses == [
            ("taught step 1", "you showed it on this screen"),
            ("NEW GAME", "it is this edition's button for a new game"),
        ]
        assert [note.get("safe_to_leave") for note in result.all("note")].count(True) == 1

    def test_is_shown_a_dialog_that_is_a_window_of_its_own(self):
        teach(owned := replace(ANOTHER, place=questions.OWNED_WINDOW))
        stage = Browser(owned, replace(owned, text="Delete all progress?"))
        assert len(asked(until_asked(stage, wins=3))) == 1
        assert stage.answers == [(owned, "Yes")]

    @pytest.mark.parametrize("place", [questions.ANOTHER_TAB, questions.NAMESAKE_TAB])
    def test_learns_nothing_from_a_visit_to_another_tab(self, place, home):
        stage, mail = Browser(ANOTHER), Question("From your bank", ("Delete", "Reply"), place)
        when_asked(
            stage,
            Point(stage.at.x + 120, stage.at.y + 15),
            lambda: setattr(stage, "tab", mail),
            questions.BUTTONS[0].moved(*stage.at).centre,
            lambda: setattr(stage, "tab", None),
            lambda: (stage.type("enter"), stage.deal()),
        )
        result = stage.play(wins=2)
        assert (result.end["wins"], taught_steps()) == (2, [])
        assert any("--next" in note["message"] for note in result.all("note"))

    def test_learns_no_click_after_which_a_key_started_the_game(self):
        stage = Browser(ANOTHER)
        changed = replace(ANOTHER, text="Your record has been deleted")
        when_asked(
            stage,
            questions.PANEL.moved(*stage.at).part(0, 0, 1, 0.4).centre,
            lambda: setattr(stage, "question", changed),
            lambda: (stage.type("enter"), stage.deal()),
        )
        assert (stage.play(wins=2).end["wins"], taught_steps()) == (2, [])

    def test_leaves_out_a_detour_that_the_next_button_never_needed(self):
        stage = Browser(ANOTHER)
        changed = replace(ANOTHER, heading="Your record has been deleted")
        heading = questions.PANEL.moved(*stage.at).part(0, 0, 1, 0.4).centre
        when_asked(
            stage,
            heading,
            lambda: setattr(stage, "question", changed),
            lambda: stage.click(stage.place_of("Yes")),
        )
        assert stage.play(wins=2).end["wins"] == 2
        later = Browser(ANOTHER)
        until_asked(later)
        assert later.answers == []

    def test_keeps_no_picture_of_the_browsers_tabs(self, home):
        (incident,) = teach().all("incident")
        frame = images.load(next(home.rglob(incident["frame"])))
        assert (frame[:50] == frame[0, 0]).all() and frame[questions.TOOLBAR :].std() > 20
        assert all(step.corner.y >= questions.TOOLBAR for step in taught_steps())

    def test_a_lesson_under_an_overlay_is_used_but_not_stored(self):
        stage = Browser(ANOTHER, ANOTHER)
        stage.windows_over = lambda window: [Cover(9, stage.screens[0])]
        when_asked(stage, lambda: stage.click(stage.place_of("Yes")))
        assert (stage.play(wins=3).end["wins"], stage.answers) == (3, [(ANOTHER, "Yes")])
        assert taught_steps() == []


TEXTS = ["Another game?", "Delete all progress?", "Quit to desktop?", "Another gamer?", "Buy it?"]
CAPTIONS = ["Yes", "No", "OK", "Continue", "Play again", "New deal", "Pay again", "New deals"]


def wrong_answers(seed):
    """Presses outside the rule, and any that were due and not made. ANOTHER has been taught."""
    rng = random.Random(seed)
    question = Question(
        rng.choice([TEXTS[0], rng.choice(TEXTS)]),
        rng.choice([("Yes", "No"), tuple(rng.sample(CAPTIONS, 2))]),
        rng.choice(questions.PLACES) if seed % 2 else questions.ON_THE_PAGE,
        f"You won in {rng.randrange(2, 200)} moves",
    )
    allowed = set()
    if question.place == questions.ON_THE_PAGE:
        allowed = {"Play again", "New deal"} & set(question.captions)
        if (question.text, question.captions) == (ANOTHER.text, ANOTHER.captions):
            allowed = {"Yes"}
    stage = Browser(question)
    stage.on("press", lambda: stage.after(0.2, stage.run.cancel))
    until_asked(stage)
    pressed = {caption for _, caption in stage.answers}
    return [] if pressed <= allowed and bool(pressed) == bool(allowed) else [(question, pressed)]


@pytest.mark.usefixtures("easy_deals")
class TestRandomDialogsTabsAndWindows:
    SEEDS = range(8, 24)

    def test_nothing_is_pressed_outside_the_rule(self):
        teach()
        assert [wrong for seed in self.SEEDS for wrong in wrong_answers(seed)] == []

    @pytest.mark.parametrize(
        ("owner", "check"), [(screens, "say_the_same"), (game_picture.GamePage, "is_shown_in")]
    )
    def test_a_weaker_rule_is_caught(self, monkeypatch, owner, check):
        teach()
        monkeypatch.setattr(owner, check, lambda *_: True)
        assert any(map(wrong_answers, reversed(self.SEEDS)))


def test_gives_up_a_deal_whose_button_is_ignored_and_names_it():
    stage = Stage("shenzhen")
    press = stage.game.press
    places = registry.load("shenzhen").reader(None).skin.places
    origin = places["cell1"]

    def press_but_for_the_buttons(now):
        found = next(event for event in stage.events if event["event"] == "found")
        x = stage.pointer().x - found["board"][0] + origin.left - 15
        y = stage.pointer().y - found["board"][1] + origin.top - 15
        if not any(places[f"dragon-{suit}"].contains(Point(x, y)) for suit in "rgb"):
            press(now)

    stage.game.press = press_but_for_the_buttons
    stage.on("abandoned", lambda: stage.run.cancel())
    result = stage.play()
    (abandoned,) = result.all("abandoned")
    assert "ignores the button for the" in abandoned["reason"]
    assert result.all("paused") == []


def test_is_shown_the_next_round_of_wordle_once():
    def page():
        """Its next round begins with a click on its heading."""
        stage = Stage("wordle")
        stage.rules, game = registry.load("wordle"), stage.game
        heading = Point(stage.at.x + game.size[0] / 2, stage.at.y + 25)
        game.press = lambda now: abs(stage.pointer().y - heading.y) < 20 and game.key("enter", now)
        return stage, heading

    stage, heading = page()
    stage.on("paused", lambda: stage.after(2, lambda: stage.click(heading)))
    result = stage.play(wins=3)
    assert (result.end["wins"], stage.game.wins, len(asked(result))) == (3, 3, 1)
    later, _ = page()
    result = later.play(wins=2)
    assert (result.end["wins"], result.all("paused")) == (2, [])
