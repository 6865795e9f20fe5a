"""Plays Wordle: type, read the row back, mend it, and only then press Enter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.desktop import system
from bot.errors import Cure, Kind, Problem
from bot.games.playing import (
    Animation,
    Click,
    Key,
    Outcome,
    Player,
    Script,
    Sight,
    Step,
    Surface,
    Tip,
    Wait,
    act_and_wait,
)
from bot.games.wordle import advice, endings
from bot.games.wordle.guessing import Guesser
from bot.vision.tiles import keyboard
from bot.vision.tiles.grid import grid_box, page_box
from bot.vision.tiles.position import TilePosition
from bot.vision.tiles.reader import HIDDEN, WordleReader
from solver.wordle import Solver, parse
from templates.geometry import Point

FLIPS = Animation("flips")
ENTERS = 4
"""A lost Enter and a refused word both leave the row as it was. Only a refusal repeats."""
FLIP_SECONDS = 0.8
"""For each letter, with time to spare."""
FLIP_TAIL_SECONDS = 0.12
"""The last flip runs on after it has ceased to show, and the page ignores keys until then."""
ANSWER_SECONDS = 0.6
"""A page shows a key within this time."""
DIALOG_SECONDS = 4.0
"""How long after the end a page may take to offer the next round."""
LIKELIEST = 5
"""How many of the words that fit a tip names."""
UNKNOWN_SECRET = Problem(
    Kind.HOPELESS,
    "the secret is not known: no word in the lists fits these clues",
    f"give a list that has it {Cure.ANSWERS}",
)


class WordlePlayer(Player[TilePosition]):
    """`plays_on` says that the user has named a way to the next round."""

    may_be_daily = True
    new_game_seconds = DIALOG_SECONDS, ANSWER_SECONDS / 4
    cure_for_no_effect = (
        "the letters typed did not appear. Check that the page has the focus, that the keyboard "
        f"layout is English and that no input method (IME) is on; {system.cure_for_dropped_input()}"
    )

    def __init__(self, reader: WordleReader, solver: Solver, *, plays_on: bool = False) -> None:
        size = reader.size
        focus = Click(Point(size.length - 0.2, size.rows - 0.2))  # clear of any letter
        self.surface = Surface(page_box(size), grid_box(size).grown(-0.1), (), focus)
        self._reader, self._guesser = reader, Guesser(reader, solver)
        self.proportions = size.length, size.rows
        self._plays_on = plays_on
        self._shown: TilePosition | None = None
        """The marked rows for which `_word` was chosen."""
        self._word: str | None = None
        self._drops_keys = False
        """Whether the page has missed one of several keys, so that each must be seen to arrive."""
        self._tipped: TilePosition | None = None
        """The board of the last tip, with its typed letters."""
        self._is_word_typed = False
        """Whether a person has typed all of `_word` since the row was last empty."""
        self._fitting: tuple[str, ...] = ()
        reader.played = ()

    def outcome(self, position: TilePosition) -> Outcome | None:
        shown = self._guesser.understood(position)
        if shown.legend is not None and shown.board.is_won:
            return Outcome.WON
        return Outcome.LOST if len(shown.words) == shown.size.rows else None

    def plan(self, position: TilePosition) -> list[str] | Problem:
        if self.outcome(position):
            return []
        word = self._guesser.guess(position)
        return [f"Guess {word.upper()}"] if word else UNKNOWN_SECRET

    def move_at(self, position: TilePosition, basis: str) -> str | None:
        word = self._guesser.guess(replace(position, typed=""))
        return word and f"Guess {word.upper()}"

    def next_step(self, sight: Sight[TilePosition], failures: int) -> Step[TilePosition] | Problem:
        position = sight.position
        assert position
        word, typed = self._choose(replace(position, typed="")), position.typed
        if word is None:
            return UNKNOWN_SECRET
        self._reader.played = (*position.words, word)
        if typed == word:
            marked = partial(self._marked, sight)
            flips = Wait(marked, ANSWER_SECONDS, FLIP_SECONDS * len(word), animation=FLIPS)
            return Step(
                f"Guess {word.upper()}",
                _submit(flips),
                marked,
                is_move=True,
                explain=partial(self._why_unmarked, position, failures + 1),
                guess=word if self._guesser.is_candidate(word, position) else None,
                unseen_end=Outcome.ABANDONED if self._could_end(position) else None,
                basis="" if self._guesser.is_its_own_choice(word, position) else None,
            )
        sound = next(typed[:n] for n in range(len(typed), -1, -1) if word.startswith(typed[:n]))
        if wrong := typed[len(sound) :]:
            keys = ["backspace"] * len(wrong)
            return self._typing(f"erase {wrong.upper()}", keys, replace(position, typed=sound))
        # The first letter goes alone: if it does not appear, our keys are landing elsewhere.
        target = word if typed and not self._drops_keys else word[: len(typed) + 1]
        letters = target[len(typed) :]
        return self._typing(f"type {letters.upper()}", letters, replace(position, typed=target))

    def tips(self, sight: Sight[TilePosition]) -> Iterator[Tip]:
        """Enter cannot be seen, so our word is taken to be refused once it is typed and erased."""
        position, guesser = sight.position, self._guesser
        assert position
        shown = replace(position, typed="")
        if shown != self._shown:
            guesser.forget_refusals()
            guesser.learn_from(shown)
            self._shown, self._word = shown, guesser.guess(shown)
            self._fitting = guesser.candidates(shown)
        elif self._word and self._is_word_typed and not position.typed:
            guesser.refuse(self._word, shown)
            self._word = guesser.guess(shown) or self._word
        self._is_word_typed = bool(position.typed) and (
            self._is_word_typed or position.typed == self._word
        )
        self._tipped, outcome = position, self.outcome(shown)
        word = None if outcome else self._word
        likeliest = () if outcome is Outcome.WON else self._fitting[:LIKELIEST]
        if outcome is Outcome.WON:
            verdict = "Won."
        elif self._fitting:
            verdict = f"{'Out of rows. ' * bool(outcome)}{advice.words_left(len(self._fitting))}."
        else:
            verdict = f"{str(UNKNOWN_SECRET).capitalize()}."
        facts = {"guess": word, "left": len(self._fitting), "likeliest": likeliest}
        facts |= {"rows": shown.size.rows}
        words = f"Guess {word.upper()}" if word else ""
        yield Tip(str(guesser.understood(shown)), verdict, facts, words, is_over=bool(outcome))

    def infer(self, sight: Sight[TilePosition]) -> TilePosition | None:
        """A toast and the closing dialog may hide the winning row before it has come to rest."""
        last = self._tipped and self._guesser.understood(self._tipped)
        if not last or last.legend is None or self.outcome(last):
            return None
        word = last.typed if len(last.typed) == last.size.length else self._word
        if not word or word not in self._fitting:
            return None
        skin = self._reader.skin
        has_won = endings.keys_show_win(last.board, word, sight, skin, was_sent=False) or (
            word == last.typed and endings.row_shows_win(last, sight, skin)
        )
        return last.won_by(word) if has_won else None

    def ending(
        self, last: str, sight: Sight[TilePosition], guess: str | None = None
    ) -> Outcome | None:
        words = tuple(row.partition("=")[0] for row in last.split())
        if sight.position is None:
            size = self._reader.size
            if "?" in last or len(words) >= size.rows or {*map(len, words)} - {size.length}:
                return None
            return Outcome.WON if self._keys_show_win(self._parsed(last), sight, guess) else None
        now = self._guesser.understood(sight.position)
        # Any finished game follows from an empty board, so there our first word must be on it.
        ours = words or (guess or self._word or self._guesser.guess(TilePosition(now.size)),)
        follows = now.words[: len(ours)] == ours and ("?" in last or str(now).startswith(last))
        return self.outcome(now) if follows else None

    def hidden_win(self, last: str, guess: str | None) -> TilePosition | None:
        shown = self._parsed(last)
        word = self._next_word(shown, guess)
        return shown.won_by(word) if word else None

    def length(self, position: TilePosition) -> int:
        return len(position.words)

    def is_fresh(self, position: TilePosition) -> bool:
        return not position.words

    def looks_over(self, sight: Sight[TilePosition]) -> bool:
        keys = keyboard.find(sight.image)
        return bool(keys and keys.looks_finished(self._reader.skin))

    def recover(
        self, sight: Sight[TilePosition], tries: int
    ) -> Step[TilePosition] | Problem | None:
        return HIDDEN if not sight.board_in_view and keyboard.shows_page(sight.image) else None

    def _typing(
        self, description: str, keys: Sequence[str], expected: TilePosition
    ) -> Step[TilePosition]:
        def result(sight: Sight[TilePosition]) -> TilePosition | None:
            return sight.position if sight.position == expected else None

        def note_drop(position: TilePosition | None) -> None:
            self._drops_keys |= len(keys) > 1

        script = act_and_wait(map(Key, keys), Wait(result, ANSWER_SECONDS))
        return self._with_news(Step(description, script, result, explain=note_drop))

    def _why_unmarked(
        self, typed: TilePosition, enters: int, position: TilePosition | None
    ) -> Problem | None:
        if position != typed:
            return None
        word = typed.typed.upper()
        if enters < ENTERS:
            return Problem(Kind.REFUSED, f"{word} was not taken", "pressing Enter again")
        self._guesser.refuse(typed.typed, typed)
        self._word = None
        return Problem(Kind.REFUSED, f"the game refuses {word}", "trying the next best")

    def _choose(self, shown: TilePosition) -> str | None:
        if shown != self._shown or self._word is None:
            self._guesser.learn_from(shown)
            self._shown, self._word = shown, self._guesser.guess(shown)
            if self._word is None and (self._plays_on or self._reader.skin.taught_steps):
                # Most pages offer the next round only once this one is over.
                self._word = self._guesser.filler(shown)
                if self._word and len(set(shown.words)) == len(shown.words):
                    self._guesser.news.append(f"{UNKNOWN_SECRET}. Using up this round's rows")
        return self._word

    def _with_news(self, step: Step[TilePosition]) -> Step[TilePosition]:
        news, self._guesser.news = self._guesser.news, []
        return replace(step, notice="; ".join(news))

    def _marked(self, before: Sight[TilePosition], now: Sight[TilePosition]) -> TilePosition | None:
        old, seen, new = before.position, now.position, None
        assert old
        is_late = seen is None and now.time - before.time > FLIP_SECONDS * len(old.typed)
        if seen and seen.words == (*old.words, old.typed) and seen.continues(old):
            self._guesser.learn_from(seen)
            new = self._guesser.understood(seen)
        elif seen is None and (known := self._guesser.understood(old)).legend is not None:
            # A bounce, a toast and the closing dialog may between them hide the win for good.
            in_row = endings.row_shows_win(known, now, self._reader.skin)
            if in_row or (is_late and self._keys_show_win(known, now)):
                self._guesser.learn_from(old, has_won=True)
                new = known.won_by(old.typed)
        return new

    def _could_end(self, typed: TilePosition) -> bool:
        is_last = len(typed.words) + 1 == typed.size.rows
        return is_last or self._guesser.is_candidate(typed.typed, typed)

    def _parsed(self, board: str) -> TilePosition:
        size = self._reader.size
        return TilePosition.of(parse(board, size.length, size.rows))

    def _next_word(self, last: TilePosition, sent: str | None) -> str | None:
        return sent or self._word or self._guesser.guess(last)

    def _keys_show_win(
        self, last: TilePosition, sight: Sight[TilePosition], sent: str | None = None
    ) -> bool:
        word = self._next_word(last, sent)
        if not (word and self._guesser.is_candidate(word, last)):
            return False
        return endings.keys_show_win(
            last.board, word, sight, self._reader.skin, was_sent=bool(sent)
        )


def _submit(marked: Wait[TilePosition]) -> Script[TilePosition]:
    yield Key("enter")
    sight = yield marked
    yield Wait(quiet=FLIP_TAIL_SECONDS, limit=FLIP_TAIL_SECONDS)
    return sight
