"""Plays Wordle: type, read the row back, mend it, and only then press Enter."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.games.gestures import Click, Gesture, Key
from bot.games.playing import Action, Hopeless, Notice, Outcome, Player, Sight, Step
from bot.games.wordle import endings, keyboard, layout
from bot.games.wordle.guessing import Guesser
from bot.games.wordle.next_round import BUTTON, NextRound
from bot.games.wordle.reader import WordleReader
from bot.games.wordle.sheet import Sheet
from bot.vision.buttons import find_button
from calibration.geometry import Placement, Point
from solver.wordle import Solver, parse
from templates.pixels import Pixels

ENTERS = 4
"""A lost Enter and a refused word both leave the row as it was. Only a refusal repeats."""
FLIP_SECONDS = 0.8
"""For each letter, with time to spare."""
FLIP_TAIL_SECONDS = 0.12
UNKNOWN_SECRET = (
    "the secret is not known: no word in the lists fits these clues. "
    "Give a list that has it with --answers"
)
GUESS = "Guess "
CLOSE_THE_DIALOG = "close the dialog over the board"


class WordlePlayer(Player[Sheet]):
    """`next_round` is the names of the keys that start one, or `button`; none plays one round."""

    count_seconds = 0.0
    no_effect_causes = (
        "The letters typed did not appear. Check that the page has the focus, that the keyboard "
        "layout is English (and was when Charlatan started), and that no input method (IME) is on; "
        "on macOS, check the Accessibility permission"
    )

    def __init__(
        self, reader: WordleReader, solver: Solver, next_round: Sequence[str] = ()
    ) -> None:
        size, self._by_button = reader.size, BUTTON in next_round
        self.area = layout.page(size).grown(5 * self._by_button)
        self.reach = (layout.grid(size).grown(-0.1),)
        self.focus = (Click(Point(size.length - 0.2, size.rows - 0.2)),)  # clear of any letter
        self._reader, self._guesser = reader, Guesser(reader, solver)
        self._next = NextRound(reader, next_round) if next_round else None
        self._sheet: Sheet | None = None
        """The marked rows for which `_word` was chosen."""
        self._word: str | None = None
        self._enters = 0
        self._drops_keys = False
        """Whether the page has missed one of several keys, so that each must be seen to arrive."""
        reader.played = ()

    def outcome(self, position: Sheet) -> Outcome | None:
        sheet = self._guesser.understood(position)
        if sheet.key is not None and sheet.board.is_won:
            return Outcome.WON
        return Outcome.LOST if len(sheet.words) == sheet.size.rows else None

    def plan(self, position: Sheet) -> list[str] | Hopeless:
        if self.outcome(position):
            return []
        word = self._guesser.guess(position)
        return [GUESS + word.upper()] if word else Hopeless(UNKNOWN_SECRET)

    def next_step(self, position: Sheet, sight: Sight[Sheet]) -> Step[Sheet] | Hopeless:
        if self._next:
            self._next.note_play(sight)
        word, typed = self._choose(replace(position, typed="")), position.typed
        if word is None:
            return Hopeless(UNKNOWN_SECRET)
        self._reader.played = (*position.words, word)
        if typed == word:
            flips = FLIP_SECONDS * len(word)
            submit = Action((Key("enter"),), self._marked, flips, tail=FLIP_TAIL_SECONDS)
            may_win = self._guesser.is_candidate(word, position)
            return Step(GUESS + word.upper(), submit, may_win=may_win)
        sound = next(typed[:n] for n in range(len(typed), -1, -1) if word.startswith(typed[:n]))
        if wrong := typed[len(sound) :]:
            step = _typing(f"erase {wrong.upper()}", ["backspace"] * len(wrong), position, sound)
        else:
            # The first letter goes alone: if it does not appear, our keys are landing elsewhere.
            target = word if typed and not self._drops_keys else word[: len(typed) + 1]
            letters = target[len(typed) :]
            step = _typing(f"type {letters.upper()}", letters, position, target)
        return self._with_news(step)

    def failed(self, step: Step[Sheet], position: Sheet) -> str | Notice | None:
        if self._next and self.outcome(position):
            return self._next.failed()
        self._drops_keys |= len(step.action.gestures) > 1
        word = self._word
        if not (
            step.is_move and word and self._sheet and position == replace(self._sheet, typed=word)
        ):
            return None
        self._enters += 1
        if self._enters < ENTERS:
            return f"{word.upper()} was not taken; pressing Enter again"
        self._guesser.refuse(word, position)
        self._word = None
        return f"the game refuses {word.upper()}; trying the next best"

    def ending(self, last: str, sight: Sight[Sheet], move: str | None = None) -> Outcome | None:
        sent = move and move.removeprefix(GUESS).lower()
        words = tuple(row.partition("=")[0] for row in last.split())
        if sight.position is None:
            size = self._reader.size
            if "?" in last or len(words) >= size.rows or {*map(len, words)} - {size.length}:
                return None
            sheet = Sheet.of(parse(last, size.length, size.rows))
            return Outcome.WON if self._keys_show_win(sheet, sight, sent) else None
        now = self._guesser.understood(sight.position)
        # Any finished game follows from an empty board, so there our first word must be on it.
        ours = words or (sent or self._word or self._guesser.guess(Sheet(now.size)),)
        follows = now.words[: len(ours)] == ours and ("?" in last or str(now).startswith(last))
        return self.outcome(now) if follows else None

    def length(self, position: Sheet) -> int:
        return len(position.words)

    def new_game(self, sight: Sight[Sheet]) -> Step[Sheet] | Hopeless | None:
        step = self._next.after_end(sight) if self._next else None
        return self._with_news(step) if isinstance(step, Step) else step

    def restart(self, sight: Sight[Sheet]) -> Step[Sheet] | Hopeless | None:
        return self._next.from_dialog(sight) if self._next else None

    def locate_restart(self, image: Pixels) -> Placement | None:
        if self._by_button and (by_button := find_button(self._reader.skin, image)):
            return by_button
        keys = keyboard.find(image)
        return keys.board if keys else None

    def rescue(self, sight: Sight[Sheet], attempt: int) -> tuple[Gesture, ...]:
        return ()

    def waits_for(self, sight: Sight[Sheet]) -> str | None:
        if not sight.board_in_view:
            return CLOSE_THE_DIALOG if keyboard.shows_page(sight.image) else None
        if "covered" in sight.problem and CLOSE_THE_DIALOG not in sight.problem:
            return f"{sight.problem}; {CLOSE_THE_DIALOG}, if there is one"
        return sight.problem if CLOSE_THE_DIALOG in sight.problem else None

    def warning(self, wins: int) -> str | None:
        if wins > 1 and not self._next:
            return (
                f"{wins} wins were asked for, but without --next only the round on screen is "
                "played. Add --next enter, --next f5 or --next button"
            )
        return None

    def _choose(self, sheet: Sheet) -> str | None:
        if sheet != self._sheet or self._word is None:
            self._guesser.learn_from(sheet)
            self._sheet, self._word, self._enters = sheet, self._guesser.guess(sheet), 0
            if self._word is None and self._next:
                # Most pages offer the next round only once this one is over.
                self._word = self._guesser.filler(sheet)
                if self._word and len(set(sheet.words)) == len(sheet.words):
                    self._guesser.news.append(f"{UNKNOWN_SECRET}. Using up this round's rows")
        return self._word

    def _with_news(self, step: Step[Sheet]) -> Step[Sheet]:
        news, self._guesser.news = self._guesser.news, []
        return replace(step, notice="; ".join(news))

    def _marked(self, before: Sight[Sheet], now: Sight[Sheet]) -> Sheet | None:
        old, seen, new = before.position, now.position, None
        assert old
        is_late = seen is None and now.time - before.time > FLIP_SECONDS * len(old.typed)
        if seen and seen.words == (*old.words, old.typed) and seen.continues(old):
            self._guesser.learn_from(seen)
            new = self._guesser.understood(seen)
        elif seen is None and (known := self._guesser.understood(old)).key is not None:
            # A bounce, a toast and the closing dialog may between them hide the win for good.
            in_row = endings.row_shows_win(known, now, self._reader.skin)
            if in_row or (is_late and self._keys_show_win(known, now)):
                self._guesser.learn_from(old, has_won=True)
                new = known.won_by(old.typed)
        if self._next:
            may_be_over = is_late and not now.board_in_view and self._could_end(old)
            is_over = may_be_over or (new and self.outcome(new))
            self._next.note_end(replace(now, position=old) if is_over else None)
        return new

    def _could_end(self, typed: Sheet) -> bool:
        is_last = len(typed.words) + 1 == typed.size.rows
        return is_last or self._guesser.is_candidate(typed.typed, typed)

    def _keys_show_win(self, last: Sheet, sight: Sight[Sheet], sent: str | None = None) -> bool:
        word = sent or self._word or self._guesser.guess(last)
        if not (word and self._guesser.is_candidate(word, last)):
            return False
        return endings.keys_show_win(
            last.board, word, sight, self._reader.skin, was_sent=bool(sent)
        )


def _typing(description: str, keys: Sequence[str], sheet: Sheet, typed: str) -> Step[Sheet]:
    result = partial(_shows, replace(sheet, typed=typed))
    return Step(description, Action(tuple(map(Key, keys)), result), is_move=False)


def _shows(expected: Sheet, _: Sight[Sheet], now: Sight[Sheet]) -> Sheet | None:
    return now.position if now.position == expected else None
