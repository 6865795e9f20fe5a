"""The coach on the simulated desktop. `Person.does` also checks that it sends no input."""

import threading
from unittest import mock

import pytest

from bot.engine.events import End, Found, Hint, Waiting
from bot.errors import CouldNot, Exit, Kind, Problem
from bot.games import registry
from bot.games.game import Options
from bot.jobs.coach import SEARCHING, Coach, walk_through
from bot.practice.game import TableHabits
from solver import molek
from solver.search import Solution, Status
from templates.geometry import Box, Point
from tests.loop.person import Person, grip
from tests.loop.stage import GAMES, HOPELESS, NEARLY_WON, Stage
from tests.loop.stand_ins import stand_in
from tests.screenshots import DEALS, screenshot

CARD_GAMES = [name for name in GAMES if registry.load(name).has_cards]

BOARDS = NEARLY_WON | {
    "shenzhen": "rD,r8,g8,r9 rD,b9,bD g9,b8,bD rD,bD rD,bD - - - / - - # / r7 g7 b7"
}
"""Its win takes both a button and drags."""


def at(name, options=None, **setup):
    return Person(Stage(name, options, **{"board": BOARDS[name], **setup}), drags=name != "molek")


def counts(hints):
    return [hint.moves_left for hint in hints]


def lay_out(person, board):
    """Show another position at once, as an undo or a new deal would."""
    person.stage.game = Stage(person.stage.rules.name, board=board).game
    person.stage._drawn = None
    return person.next_hint()


@pytest.mark.parametrize("name", CARD_GAMES)
def test_the_count_falls_by_one_to_a_win_and_each_position_gets_one_hint(name):
    person = at(name)

    def actions():
        yield from person.follow((yield from person.next_hint()))
        yield 8

    person.does(actions())
    assert counts(person.hints) == [*range(len(person.hints))][::-1]
    assert (person.stage.game.wins, person.hints[-1].as_json()["move"]) == (1, None)


@pytest.mark.parametrize("rule", ["eager", "shy", "never"])
def test_wins_whichever_cards_an_edition_sends_up(rule):
    person = at("shenzhen", habits=TableHabits(automatic=rule))

    def actions():
        yield from person.follow((yield from person.next_hint()))
        yield 1

    person.does(actions())
    assert person.stage.game.wins == 1


@pytest.mark.usefixtures("shared")
def test_says_what_will_fly_and_nothing_while_it_does():
    stage = stand_in("shenzhen", board=BOARDS["shenzhen"], fly=0.7)
    person = Person(stage, drags=True)

    def actions():
        yield from person.follow((yield from person.next_hint()))

    person.does(actions())
    assert counts(person.hints) == [*range(len(person.hints))][::-1]
    assert "fly up by themselves" in " ".join(hint.then or "" for hint in person.hints)


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_card_that_is_held_and_put_back_brings_nothing_new(name):
    person = at(name)

    def actions():
        hint = yield from person.next_hint()
        while not hint.put:
            hint = yield from person.carry(hint.take, hint.put)
        said = len(person.events)
        yield from person.pick_up(hint.take)
        for place in (Point(0, 0), Box(*hint.put).part(0.9, 0.5, 0.9, 0.5).centre):
            person.stage.nudge(place)
            yield 2
        yield from person.put_down(grip(hint.take))
        yield 2
        assert person.events[said:] == []

    person.does(actions())


def test_a_position_that_no_move_leads_to_is_believed_only_once_the_pointer_has_left_it():
    person = at("molek")

    def actions():
        yield from person.next_hint()
        six_on_a_nine = Box(240 + 3 * 82, 145 + 5 * 16, 71, 95).moved(*person.stage.at)
        person.stage.nudge(grip(six_on_a_nine))
        hint = lay_out(person, "# # TKDV0 TKDV96 8097 876")
        yield 20
        assert (len(person.hints), "held" in person.last.reason) == (1, True)
        person.stage.nudge(Point(5, 5))
        began = person.stage.now()
        yield from hint
        assert person.stage.now() - began < 1

    person.does(actions())


def test_a_position_that_comes_back_gets_its_old_hint_with_no_search():
    person = at("molek")

    def actions():
        first = yield from person.next_hint()
        other = yield from lay_out(person, DEALS["molek"])
        with mock.patch.object(molek, "solve", side_effect=AssertionError):
            for old in (first, other):
                again = yield from lay_out(person, old.board)
                assert (again.move, again.moves_left) == (old.move, old.moves_left)

    person.does(actions())


@pytest.mark.parametrize("name", HOPELESS)
def test_a_lost_position_is_called_proven(name):
    person = at(name)

    def actions():
        yield from person.next_hint()
        yield from lay_out(person, HOPELESS[name])

    person.does(actions())
    line = person.last.as_json()
    assert (line["status"], line["move"], line["moves_left"]) == ("unsolvable", None, None)


def test_without_cheats_it_tells_of_a_deal_that_needs_them():
    person = at("molek", Options(no_cheat=True), board=DEALS["molek"])
    person.does(person.next_hint())
    truth = molek.solve(molek.parse(DEALS["molek"]), cheats=False).status
    assert (person.last.status, "without cheating" in person.last.verdict) == (truth, True)


def test_a_hard_position_is_not_called_lost_and_the_next_move_ends_its_search(monkeypatch):
    person, solve = at("molek", board=DEALS["molek"]), molek.solve

    def finds_the_deal_hard(position, *, quick, progress, **rest):
        if str(position) != DEALS["molek"]:
            return solve(position, quick=quick, **rest)
        while not quick:
            person.stage.sleep(0.05)
            progress(1)
        return Solution(Status.GAVE_UP)

    monkeypatch.setattr(molek, "solve", finds_the_deal_hard)

    def actions():
        yield from person.next_hint()
        yield from lay_out(person, NEARLY_WON["molek"])

    person.does(actions())
    assert [hint.status for hint in person.hints] == ["gave-up", "solved"]
    assert [each.reason for each in person.events if isinstance(each, Waiting)] == [SEARCHING]


def test_the_thorough_search_follows_a_quick_one_that_gives_up(monkeypatch):
    monkeypatch.setattr("bot.games.solitaire.limits.BUDGET", 1)
    person = at("molek", board=DEALS["molek"])
    assert molek.solve(molek.parse(DEALS["molek"]), quick=True, budget=1).status is Status.GAVE_UP
    person.does(person.next_hint())
    assert [hint.status for hint in person.hints] == ["solved"]


def test_the_boxes_follow_a_window_that_moves_or_grows():
    person = at("molek")
    stage = person.stage
    stage.screens = [Box(0, 0, 2100, 1200)]

    def actions():
        first = yield from person.next_hint()
        stage.at = Point(stage.at.x + 30, stage.at.y + 20)
        yield 1
        assert (person.last.is_repeat, person.last.take) == (True, Box(*first.take).moved(30, 20))
        stage.scale = 2
        yield 3
        assert person.last.take[2] == pytest.approx(2 * first.take[2], abs=2)
        yield from person.follow(person.last)

    person.does(actions())
    assert stage.game.wins == 1


def test_the_hint_comes_again_when_a_window_is_moved_and_put_back():
    person = at("molek")
    stage, home = person.stage, person.stage.at
    stage.screens = [Box(0, 0, 2100, 1200)]
    places = iter([Point(home.x + 30, home.y), home])

    def move_on_each_finding(event):
        if isinstance(event, Found) and person.hints:
            stage.at = next(places, home)

    person = Person(stage, listeners=[move_on_each_finding])

    def actions():
        yield from person.next_hint()
        stage.at = next(places)
        yield 2

    person.does(actions())
    assert [type(each) for each in person.events[-5:]] == [Hint, Found, Found, Hint, End]


@pytest.mark.parametrize("name", ["molek", "wordle"])
@pytest.mark.parametrize("mishap", ["covered", "closed"])
def test_a_game_out_of_sight_is_waited_for_without_end(name, mishap):
    person = at(name)
    stage = person.stage

    def actions():
        first = yield from person.next_hint()
        stage.pop_up(stage.window(), 45) if mishap == "covered" else stage.close()
        yield 44
        assert isinstance(person.last, Waiting)
        if mishap == "closed":
            stage.reopen()
        yield 4
        assert (person.last.board, person.last.is_repeat) == (first.board, True)

    person.does(actions())


def test_of_two_boards_it_takes_the_one_that_the_user_turns_to():
    person = at("molek")
    stage = person.stage
    stage.screens = [Box(0, 0, 2200, 700)]
    stage.pop_up(Box(1100, 40, 0, 0), picture=screenshot("molek"), focus=True)

    def actions():
        assert (yield from person.next_hint()).board == DEALS["molek"]
        stage.focus = stage.id
        assert (yield from person.next_hint()).board == NEARLY_WON["molek"]

    person.does(actions())


def test_another_game_on_screen_is_named():
    stage = Stage("wordle")
    stage.rules = registry.load("molek")
    person = Person(stage)
    person.does(iter([5]))
    assert "shows wordle, not molek" in person.last.reason


def test_wordle_hints_ignore_half_typed_rows_and_pass_over_a_word_that_is_erased():
    person = at("wordle", board=None)

    def actions():
        first = yield from person.next_hint()
        yield from person.type([*first.guess[:3], *["backspace"] * 3, *first.guess])
        yield 1
        for key in ("backspace", first.guess[-1]):
            yield from person.type([key])
            yield 1
        assert person.hints == [first]
        yield from person.type(["backspace"] * 5)
        yield 1
        assert (person.last.left, person.last.guess != first.guess) == (first.left, True)
        while person.last.guess:
            yield from person.type([*person.last.guess, "enter"])
            yield from person.next_hint()

    person.does(actions())
    assert (person.stage.game.wins, person.last.left, person.last.is_over) == (1, 1, True)
    assert person.last.as_json()["guess"] is None


def test_cancel_ends_it_from_another_thread_and_it_reserves_no_display():
    stage, hinted, events = Stage("molek"), threading.Event(), []
    stage.reserved = mock.Mock(side_effect=AssertionError)
    listeners = [events.append, lambda event: isinstance(event, Hint) and hinted.set()]
    coach = Coach(stage.rules, listeners=listeners)
    threading.Thread(target=lambda: hinted.wait(60) and coach.cancel()).start()
    assert coach.watch(stage) is events[-1]
    assert (type(events[-1]), events[-1].status) == (End, Exit.STOPPED)


def test_a_display_that_goes_ends_it_with_a_cure_that_suits_a_coach():
    stage = Stage("molek")
    gone = Problem(Kind.DISPLAY_LOST, "the display has gone", "use --resume")
    stage.grab = mock.Mock(side_effect=CouldNot(gone))
    end = Coach(stage.rules).watch(stage)
    assert (end.status, "has gone" in end.reason, "resume" in end.reason) == (1, True, False)


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_picture_is_walked_through_with_boxes_that_win_the_game(name):
    person = at(name)
    stage, game = person.stage, registry.load(name)
    stage.game.draw(0)
    stage.sleep(10)
    stops = walk_through(game, game.reader(None), stage.grab(stage.screens[0]))

    def actions():
        yield from person.next_hint()
        for stop in stops[:-1]:
            assert person.last.board == stop.hint.board
            yield from person.carry(stop.hint.take, stop.hint.put)
        yield 1

    person.does(actions())
    assert (stage.game.wins, stops[-1].hint.is_over) == (1, True)
    first = stops[0]
    assert not first.hint.put or any(
        Box(*first.hint.take).contains(b.centre) for _, b in first.cards
    )


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    ("board", "column", "row"),
    [("# # TKDV06 TKDV9 8097 876", 4, 3), ("# # 6TKDV0987 6 TKDV0987 -", 2, 1)],
)
def test_cards_held_anywhere_bring_only_positions_that_a_move_leads_to(board, column, row):
    person = Person(stand_in("molek", board=board))
    start, at = molek.parse(board), person.stage.at

    def actions():
        yield from person.next_hint()
        yield from person.pick_up(Box(240 + 82 * column, 145 + 16 * row, 71, 95).moved(*at))
        for target, pile in enumerate(start.columns):
            depth = row if target == column else len(pile.strip("#"))
            person.stage.nudge(grip(Box(240 + 82 * target, 145 + 16 * depth, 71, 95).moved(*at)))
            yield 7

    person.does(actions())
    possible = {board, *(str(start.play(move)) for move in start.moves())}
    assert {hint.board for hint in person.hints} <= possible
