"""SHENZHEN I/O solitaire on screen: its table, how it is read, and how its moves are made."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from bot.games.playing import Script, Sight, Wait
from bot.games.solitaire import limits
from bot.games.solitaire.card_game import AutomaticMoves, ButtonMove, CardGame, Proof, Transfer
from bot.games.solitaire.edition import Edition
from bot.vision.cards.piles import BACK, Names, Pile, PileKind
from bot.vision.cards.reader import CardReader
from bot.vision.cards.view import View
from bot.vision.reading import hidden
from calibration.skin import NEW_GAME, Skin
from calibration.table import COUNTER, INK, PAPER, TABLE, CardTable, Face, card_places
from solver.shenzhen import Automatic, Collect, Move, Place, Position, parse
from solver.shenzhen.rules import COLUMNS, DECK, DRAGON, FLOWER, SUITS, TOP_RANK, rank
from templates.cards import glyphs_for
from templates.geometry import Box

# What any edition of SHENZHEN I/O solitaire has on its table, and the edition that ships.


CELLS = ("cell1", "cell2", "cell3")
FOUNDATIONS = ("foundation1", "foundation2", "foundation3")
FLOWER_SLOT = "flower"
INKS = {"r": (175, 55, 40), "g": (30, 115, 80), "b": (0, 0, 0)}

SHENZHEN_TABLE = CardTable(
    game="shenzhen",
    columns=COLUMNS,
    deck={
        card: Face(copies, card[1] if rank(card) else card, None if card == FLOWER else card[0])
        for card, copies in Counter(DECK).items()
    },
    spellings={digit: digit for digit in "123456789"}
    | {"rD": "中", "gD": "發", "bD": ["frame", "白"], FLOWER: ["posy", "花"]},
    suits=INKS,
    slots={
        **dict(zip(CELLS, (0, 1, 2), strict=True)),
        **dict(zip(FOUNDATIONS, (5, 6, 7), strict=True)),
        FLOWER_SLOT: 3.74,
    },
    buttons={f"dragon-{suit}": suit for suit in SUITS},
    optional=frozenset({FLOWER_SLOT}),
    lookalikes=dict(zip(CELLS, FOUNDATIONS, strict=True)),
    blank="bD",
    turns_down=frozenset((*CELLS, *FOUNDATIONS, FLOWER_SLOT)),
)

_CARD, _PITCH = Box(403, 390, 120, 230), 152

DESKTOP = Skin(
    "shenzhen",
    glyphs=glyphs_for(SHENZHEN_TABLE.spellings),
    colours={TABLE: [(5, 65, 40)], PAPER: [(198, 198, 182)], INK: [INKS["b"]]}
    | {suit: [ink] for suit, ink in INKS.items()},
    # In pixels of a 1920 x 1080 screen.
    places={
        **card_places(_CARD, COLUMNS, _PITCH, 31, glyph=Box(4, 3, 29, 27)),
        **{name: _CARD.moved(n * _PITCH, -264) for name, n in SHENZHEN_TABLE.slots.items()},
        **{name: Box(860, 131 + 83 * n, 57, 57) for n, name in enumerate(SHENZHEN_TABLE.buttons)},
        NEW_GAME: Box(1396, 914, 238, 42),
        COUNTER: Box(486, 933, 92, 20),
    },
    habits={"moves": "drag", "automatic": "usual"},
)


# How the piles on a table make a SHENZHEN I/O position.


WON = "- - - - - - - - / # # # / r9 g9 b9"


class ShenzhenReader(CardReader[Position]):
    table = SHENZHEN_TABLE
    editions = (DESKTOP,)

    def parse(self, text: str) -> Position:
        return parse(text)

    def deck_in_sight(self, piles: Mapping[str, Names]) -> Counter[str]:
        """The deck, less what lies under the foundations' top cards and in face-down piles.

        This trusts first sight. If that is wrong, the cards will not make up the result.
        """
        deck, seen = Counter(DECK), Counter(card for pile in piles.values() for card in pile)
        for name, top in zip(FOUNDATIONS, _foundations(piles), strict=True):
            for number in range(1, rank(top) + (piles[name] == BACK)):
                del deck[f"{top[0]}{number}"]
        rarest_first = sorted((suit + DRAGON for suit in SUITS), key=seen.__getitem__)
        for dragon in rarest_first[: [piles[cell] for cell in CELLS].count(BACK)]:
            del deck[dragon]
        for cell in _collected_face_up(piles):
            deck[piles[cell][0]] = 1
        # An edition with no place for the flower takes it off the table.
        has_left = FLOWER_SLOT not in piles and seen.total() - seen[BACK[0]] < deck.total()
        if has_left or piles.get(FLOWER_SLOT) == BACK:
            del deck[FLOWER]
        return deck

    def position(self, piles: Mapping[str, Names]) -> Position:
        if piles.get(FLOWER_SLOT, ()) not in ((), BACK, (FLOWER,)):
            raise hidden("a card is passing over the flower's place", "wait until it is put down")
        columns = tuple(piles[name] for name in self.layout.column_names)
        collected = _collected_face_up(piles)
        cells = tuple("".join(BACK if cell in collected else piles[cell]) for cell in CELLS)
        return Position(columns, cells, _foundations(piles))

    def piles_of(self, position: Position) -> dict[str, Names]:
        in_play = FLOWER in position.cells or any(FLOWER in pile for pile in position.columns)
        tops = (*position.cells, *position.foundations, "" if in_play else FLOWER)
        singles = zip((*CELLS, *FOUNDATIONS, FLOWER_SLOT), tops, strict=True)
        columns = zip(self.layout.column_names, position.columns, strict=True)
        return {**dict(columns), **{name: (top,) if top else () for name, top in singles}}

    def are_slots_right(self, piles: Mapping[str, Names]) -> bool | None:
        """A foundation's card is the lowest of its suit in sight. A cell seldom holds such."""
        seen = [card for pile in piles.values() for card in pile if card in DECK and rank(card)]

        def is_lowest(card: str) -> bool:
            return card == min((each for each in seen if each[0] == card[0]), default=None)

        cells, tops = (
            [c for n in each for c in piles[n] if c != "?"] for each in (CELLS, FOUNDATIONS)
        )
        if tops:
            return all(map(is_lowest, tops))
        return not all(map(is_lowest, cells)) if cells else None

    def ending(self, view: View, piles: Mapping[str, Pile]) -> Position | None:
        """After a win the cards leave, and the three buttons stand on a bare table."""
        cleared = all(pile.kind is PileKind.EMPTY for pile in piles.values())
        buttons = (self.layout.slot(name) for name in self.table.buttons)
        return parse(WON) if cleared and all(map(view.holds_button, buttons)) else None


def _collected_face_up(piles: Mapping[str, Names]) -> list[str]:
    """Some editions leave collected dragons face up: a cell then shows the only one of its kind."""
    seen = Counter(card for pile in piles.values() for card in pile)
    lone = [(dragon,) for suit in SUITS if seen[dragon := suit + DRAGON] == 1]
    return [cell for cell in CELLS if piles[cell] in lone]


def _foundations(piles: Mapping[str, Names]) -> tuple[str, ...]:
    """The top cards. Some editions turn a finished suit face down: one of those not in sight."""
    in_sight = {card[0] for pile in piles.values() for card in pile if rank(card)}
    finished = (f"{suit}{TOP_RANK}" for suit in SUITS if suit not in in_sight)
    return tuple(
        next(finished, "") if piles[name] == BACK else "".join(piles[name]) for name in FOUNDATIONS
    )


# Finds out which cards an edition sends up by itself, from those that it is seen to send.


def alike(one: Position, other: Position) -> bool:
    """Whether they are equal but for the order of the cells and of the foundations."""
    return (
        one.columns == other.columns
        and sorted(one.cells) == sorted(other.cells)
        and sorted(one.foundations) == sorted(other.foundations)
    )


def cards_in_play(position: Position) -> list[str]:
    return [card for pile in (*position.columns, position.cells) for card in pile if len(card) > 1]


def follows(earlier: Position, later: Position) -> bool:
    """Whether nothing has happened between two positions but that cards went up."""
    gone = set(cards_in_play(earlier)) - set(cards_in_play(later))
    cells = ("" if card in gone else card for card in earlier.cells)
    return (
        all(card == FLOWER or rank(card) for card in gone)
        and sorted(cells) == sorted(later.cells)
        and all(
            old[: len(new)] == new and gone.issuperset(old[len(new) :])
            for old, new in zip(earlier.columns, later.columns, strict=True)
        )
    )


class RuleFinder:
    """Counts how often each rule has been wrong.

    >>> from solver.shenzhen import parse
    >>> lying = parse("g9,r8 r9 - - - - - - / # # # / r7 g8 b9")
    >>> finder = RuleFinder("usual")
    >>> finder.note(lying, lying)
    >>> finder.likeliest.value
    'shy'
    """

    def __init__(self, expected: str) -> None:
        rules = list(Automatic)
        usual = rules.index(Automatic.USUAL)
        self._rules = sorted(rules, key=lambda r: (r != expected, abs(rules.index(r) - usual)))
        self._errors: Counter[Automatic] = Counter()

    @property
    def likeliest(self) -> Automatic:
        return min(self._rules, key=self._errors.__getitem__)

    def outcomes(self, position: Position) -> list[Position]:
        """Where the table may come to rest, by each rule still in question; likeliest first."""
        unrefuted = [rule for rule in self._rules if not self._errors[rule]]
        rules = unrefuted or [self.likeliest, *self._rules]
        return list(dict.fromkeys(position.settled(rule) for rule in rules))

    def note(self, earlier: Position, at_rest: Position) -> None:
        self._errors.update(r for r in self._rules if not alike(earlier.settled(r), at_rest))

    def forgive(self) -> None:
        """A game that stalls once seems to refute its own rule. Give the best another chance."""
        self._errors -= Counter(dict.fromkeys(self._rules, self._errors[self.likeliest]))


class CardsGoUp(AutomaticMoves[Position]):
    """Cards go to the foundations by themselves, by a rule that differs between editions."""

    seconds_to_begin = limits.ANSWER_SECONDS

    def __init__(self, edition: Edition[Position]) -> None:
        super().__init__(edition)
        self._rules = RuleFinder(str(edition.habit("automatic")))
        self._seen_at_rest: Position | None = None

    @property
    def solver_options(self) -> Mapping[str, Any]:
        return {"automatic": self._rules.likeliest}

    def note_new_game(self) -> None:
        self._rules.forgive()

    def may_have_won(self, last: str) -> bool:
        """A bare table reads as won, but is our win only if one move could have cleared it."""
        before = parse(last)
        reached = [before, *(self.moved(before, move) for move in self.legal_moves(before))]
        return any(map(self.leads_to_win, reached))

    def overdue_move(self, position: Position) -> Move | None:
        """A card that should have gone up by itself, and lies there still, is carried up."""
        return position.next_automatic(self._rules.likeliest)

    def settled(self, position: Position) -> Position:
        return position.settled(self._rules.likeliest)

    def may_lead_to(self, moved: Position, position: Position) -> bool:
        return follows(moved, position)

    def is_at_rest(self, position: Position) -> bool:
        return position == self._seen_at_rest or self._rules.outcomes(position) == [position]

    def moved(self, position: Position, move: Move) -> Position:
        return position.play(move, Automatic.NEVER)

    def legal_moves(self, position: Position) -> Sequence[Move]:
        return position.moves(Automatic.NEVER)

    def describe(self, position: Position, move: Move) -> str:
        return position.describe(move, Automatic.NEVER)

    def in_words(self, moved: Position) -> str:
        return moved.describe_automatic(self._rules.likeliest)

    def note_rest(self, moved: Position | None, position: Position) -> None:
        """A card that a person holds or carries up misleads, so no rule is refuted for good."""
        self._learn_rule(moved if moved and follows(moved, position) else position, position)
        self._rules.forgive()

    def _learn_rule(self, moved: Position, at_rest: Position) -> None:
        self._seen_at_rest = at_rest
        self._rules.note(moved, at_rest)
        self._edition.remember(automatic=self._rules.likeliest.value)

    def is_set_off(self, before: Position, moved: Position) -> bool:
        return self.settled(moved) != moved

    def flights(self, moved: Position) -> int:
        return len(cards_in_play(moved)) - len(cards_in_play(self.settled(moved)))

    def proof(
        self, start: Sight[Position], moved: Position, *, may_overlap: bool
    ) -> Proof[Position]:
        """The move has shown once no rule would send up more, or the table is at rest after it."""
        edition, outcomes = self._edition, self._rules.outcomes(moved)
        furthest = min(outcomes, key=lambda outcome: len(cards_in_play(outcome)))
        assert start.position
        collected = moved.cells.count(BACK[0])
        is_collection = collected > start.position.cells.count(BACK[0]) and not furthest.is_won

        def is_finished(sight: Sight[Position], seen: Position) -> bool:
            """Collected dragons that lie face up may be about to turn down."""
            return alike(seen, furthest) and not (
                is_collection and [*edition.piles(sight).values()].count(BACK) < collected
            )

        def proof(sight: Sight[Position]) -> Position | None:
            seen = sight.position
            if seen and (is_finished(sight, seen) or (sight.at_rest and follows(moved, seen))):
                edition.shows(sight, seen)
                return seen
            if furthest.is_won and edition.counts_a_win(start, sight):
                return furthest
            return next(
                (each for each in outcomes if sight.at_rest and edition.shows(sight, each)), None
            )

        return proof

    def learning_from(self, moved: Position, script: Script[Position]) -> Script[Position]:
        sight = yield from script
        if isinstance(sight, Sight) and sight.position and follows(moved, sight.position):
            self._learn_rule(moved, sight.position)
            if sight.position != moved and not sight.at_rest:
                seconds, slot = limits.LANDING_SECONDS, self._edition.layout.slot("cell1")
                yield Wait(quiet=seconds, limit=seconds, box=slot)
        return sight


def _pile(place: Place) -> str:
    return "flower" if place.kind == "flower" else f"{place.kind}{place.index + 1}"


def _action(move: Move) -> Transfer | ButtonMove:
    if isinstance(move, Collect):
        return ButtonMove(f"dragon-{move.suit}")
    return Transfer(_pile(move.source), _pile(move.target), move.cards)


GAME = CardGame(ShenzhenReader, _action, CardsGoUp)
