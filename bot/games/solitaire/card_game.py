"""All that the card player needs to know of one card game, as one value."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from bot.errors import Problem
from bot.games.playing import Script, Sight
from bot.games.solitaire import limits
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.game import CardsT
from bot.vision.cards.piles import BACK
from bot.vision.cards.reader import CardReader
from calibration.table import FACE_DOWN

Proof = Callable[[Sight[CardsT]], CardsT | None]
"""Gives the position after a move, if a sight shows that the move has been made."""


@dataclass(frozen=True)
class Transfer:
    """The last cards of one pile go to another. Piles are named as in the skin's places."""

    source: str
    target: str
    cards: int = 1
    is_safe_to_repeat: bool = False
    """Whether the rules would refuse it, if it were made again after it had worked."""


@dataclass(frozen=True)
class ButtonMove:
    """A move that is made with a button, named as in the skin's places."""

    button: str


class AutomaticMoves(Generic[CardsT]):
    """What a table does by itself after a move. This one only turns finished piles face down."""

    seconds_to_begin = limits.COLLAPSE_SECONDS
    """How long the table may stand still before a move of its own."""

    def __init__(self, edition: Edition[CardsT]) -> None:
        self._edition = edition

    @property
    def solver_options(self) -> Mapping[str, Any]:
        """What the solver must be told of this table. A plan is dropped when this changes."""
        return {}

    def moved(self, position: CardsT, move: Any) -> CardsT:
        """The position straight after a move, before the table has done anything."""
        return position.play(move)

    def settled(self, position: CardsT) -> CardsT:
        """The position once the table has made all its own moves."""
        return position.settled()

    def is_at_rest(self, position: CardsT) -> bool:
        return position == position.settled()

    def may_lead_to(self, moved: CardsT, position: CardsT) -> bool:
        """Whether the table's own moves can explain the step from one position to the other."""
        return moved.settled() == position.settled()

    def leads_to_win(self, position: CardsT) -> bool:
        return self.settled(position).is_won

    def is_set_off(self, before: CardsT, moved: CardsT) -> bool:
        """Whether the table will do anything by itself after a move."""
        old, new = (list(self._edition.reader.piles_of(each).values()) for each in (before, moved))
        return old.count(BACK) != new.count(BACK)

    def flights(self, moved: CardsT) -> int:
        """How many cards must go up before the move that led here is seen to have worked."""
        return 0

    def legal_moves(self, position: CardsT) -> Sequence[Any]:
        return position.moves()

    def describe(self, position: CardsT, move: Any) -> str:
        return position.describe(move)

    def in_words(self, moved: CardsT) -> str:
        """What the table goes on to do, if that is worth saying."""
        return ""

    def overdue_move(self, position: CardsT) -> Any:
        """A move that the table should have made by now, and that can be made for it; or None."""
        return None

    def proof(self, start: Sight[CardsT], moved: CardsT, *, may_overlap: bool) -> Proof[CardsT]:
        """With `may_overlap`, a move counts as made while a pile is still turning face down."""
        assert start.position
        edition, after = self._edition, moved.settled()
        old, new = map(edition.reader.piles_of, (start.position, after))
        # The reader has to see one pile come to rest face down, to learn how that looks.
        may_overlap &= FACE_DOWN in edition.reader.skin.pictures

        def others_show(sight: Sight[CardsT]) -> bool:
            return all(
                seen == new[pile] or (new[pile] == BACK and seen != old[pile])
                for pile, seen in edition.piles(sight).items()
            )

        def proof(sight: Sight[CardsT]) -> CardsT | None:
            if edition.shows(sight, after):
                return after
            if after.is_won:
                return after if edition.counts_a_win(start, sight) else None
            in_motion = sight.board_in_view and not sight.at_rest
            return after if may_overlap and in_motion and others_show(sight) else None

        return proof

    def may_have_won(self, last: str) -> bool:
        """Whether our game, last seen at the position `last`, could have been won since."""
        return True

    # A table whose habits differ between editions learns them here.

    def learning_from(self, moved: CardsT, script: Script[CardsT]) -> Script[CardsT]:
        """The script of one of the bot's moves, and whatever must follow it."""
        return script

    def note_rest(self, moved: CardsT | None, position: CardsT) -> None:
        """In coaching: `position` is what the user reached, and `moved` where the hint led."""

    def note_new_game(self) -> None:
        """Hears that another game has been dealt."""


@dataclass(frozen=True)
class CardGame(Generic[CardsT]):
    """Each `bot/games/NAME.py` has one, called `GAME`. Its rules are in `solver/NAME`."""

    reader: type[CardReader[CardsT]]
    """It holds the table and the shipped editions, and turns piles into a position."""
    action: Callable[[Any], Transfer | ButtonMove]
    """How one of the solver's moves is made."""
    automatic_moves: type[AutomaticMoves[Any]] = AutomaticMoves
    doubt: Callable[[CardsT, Any], Problem | None] = lambda position, move: None
    """For a move that keeps failing: why the real game may not allow it, if there is a reason."""
