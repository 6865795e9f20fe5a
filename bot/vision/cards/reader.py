"""From a picture to a position, for any card game and any skin."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import ClassVar, Self

import numpy as np

from bot.errors import Problem
from bot.vision.cards import locating
from bot.vision.cards.appearances import UnconfirmedAppearances, appearances_shown
from bot.vision.cards.faces import Card, is_sure, settle
from bot.vision.cards.piles import (
    Names,
    Pile,
    PileCutter,
    PileKind,
    first_sight,
    with_cheats,
)
from bot.vision.cards.view import View
from bot.vision.counter import read_count
from bot.vision.reading import (
    CutOff,
    Located,
    Mark,
    PositionT,
    Reader,
    Reading,
    Unreadable,
    hidden,
)
from calibration import outlines
from calibration.card_skins import completed, spelling, with_row_pitch
from calibration.hints import Hints, spoken
from calibration.inks import bgr
from calibration.skin import Skin
from calibration.table import CHEATED, COUNTER, INK, PAPER, CardTable, Layout
from solver.errors import ImpossiblePosition
from templates.geometry import Box, Placement
from templates.pixels import Pixels, to_grey

LEAST_BRIGHTNESS = 0.75
"""Of the skin's. A darker table lies under a dialog's shade; a night tint leaves red alone."""
FADED = 0.65
"""Of the skin's contrast between ink and paper. Blur alone leaves a bold rank more."""
OUTLINE_WORTH = 0.02
"""In choosing an edition, a slot in its place counts as so much likeness of the glyphs."""
DECK_SHARE = 0.25
"""Of a deck. On a table of our own no more is misread, and a cut-off one shows at least this."""


class CardReader(Reader[PositionT]):
    """A game supplies its table, its shipped editions, and how piles make a position."""

    table: ClassVar[CardTable]
    editions: ClassVar[tuple[Skin, ...]]

    def __init__(self, profile: Skin | None = None) -> None:
        self._unconfirmed = UnconfirmedAppearances()
        self._last_read_at: Placement | None = None
        self._by_edition: dict[tuple[Skin, float], Self] = {}
        self.adopt(completed(profile, self.editions[0], self.table))

    @abstractmethod
    def parse(self, text: str) -> PositionT: ...

    @abstractmethod
    def deck_in_sight(self, piles: Mapping[str, Names]) -> Counter[str]:
        """The cards that must lie face up, going by the piles as they seem at first sight."""

    @abstractmethod
    def position(self, piles: Mapping[str, Names]) -> PositionT: ...

    @abstractmethod
    def piles_of(self, position: PositionT) -> dict[str, Names]: ...

    def ending(self, view: View, piles: Mapping[str, Pile]) -> PositionT | None:
        """The won position, where the table shows a win but not every pile in plain view."""
        return None

    def are_slots_right(self, piles: Mapping[str, Names]) -> bool | None:
        """Whether the table's `lookalikes` have the right names, if the cards in them show it."""
        return None

    def with_slots_checked(self, skin: Skin, piles: Mapping[str, Names]) -> Skin:
        """The skin, with its guess at the `lookalikes` confirmed or corrected by these piles."""
        pairs = self.table.lookalikes
        if not skin.guesses & pairs.keys() or (are_right := self.are_slots_right(piles)) is None:
            return skin
        if are_right:
            return replace(skin, guesses=skin.guesses - {*pairs, *pairs.values()})
        return skin.with_exchanged(pairs)

    @cached_property
    def spelling(self) -> dict[str, str]:
        """The letters that this edition prints, by the notation's."""
        return spelling(self.skin, self.table)

    def is_faded(self, card: Card) -> bool:
        """Whether a card's ink stands out far less from its paper than the skin's does."""
        paper, ink = (bgr(self.skin.colours[part][0]) for part in (PAPER, INK))
        contrast = card.corner and np.abs(card.corner.paper - card.corner.ink).max()
        return bool(contrast and contrast < FADED * np.abs(paper - ink).max())

    def adopt(self, skin: Skin) -> None:
        super().adopt(skin)
        self.layout = Layout(skin.places, self.table.deepest)
        self._working = self._unconfirmed.added_to(skin)
        self._cutter = PileCutter(self.table, self._working)
        # Shipped glyphs are left out of a recording, so that a replay tries those of its own day.
        is_shipped = skin.glyphs is self.editions[0].glyphs
        self._in_use = replace(self._working, glyphs={}) if is_shipped else self._working
        self._last: tuple[View, dict[str, Pile]] | None = None

    @property
    def skin_in_use(self) -> Skin:
        return self._in_use

    def locate(self, image: Pixels, *, quick: bool = False) -> Iterator[Located[PositionT]]:
        grey = to_grey(image)
        stored = (self, *self.others)
        shipped = (
            self._reader_for(skin)
            for skin in self.editions
            if all(skin.places != each.skin.places for each in stored)
        )
        found: dict[CardReader[PositionT], list[Box]] = {each: [] for each in (*stored, *shipped)}
        marked = [(each, at) for each in found for at in locating.by_landmarks(image, each.skin)]
        for reader, at in _likeliest_first(marked, image, grey):
            if reader._is_at(image, grey, at):
                if reader._is_exactly_at(image, at):
                    found[reader].append(at.box(reader.layout.area))
                yield Located(reader, at)
        # Landmarks are the quicker way, so a quick look does not go on to the columns.
        found = {r: at for r, at in found.items() if not (quick and locating.has_landmarks(r.skin))}
        for row in outlines.rows_of_piles(grey, quick=quick) if found else ():
            fitting = [
                (reader, placement)
                for reader, areas in found.items()
                if not any(area.contains(row[0].centre) for area in areas)
                and (placement := locating.fit(row, image, grey, self.table, reader.skin))
            ]
            for reader, placement in _likeliest_first(fitting, image, grey):
                if reader._is_at(image, grey, placement):
                    # A doubtful table must not hide a true one that lies within its bounds.
                    if reader._is_exactly_at(image, placement):
                        found[reader].append(placement.box(reader.layout.area))
                    if quick:
                        yield Located(reader, placement)
                    else:
                        yield from reader._fitted_to_rows(grey, placement, stored)
        for reader in () if quick or any(found.values()) else stored:
            hints = filter(None, [reader.skin.placement])
            guesses = chain(hints, locating.by_buttons(image, self.table, reader.skin))
            if place := next((at for at in guesses if reader._is_at(image, grey, at)), None):
                yield Located(reader, place)

    def read_at(self, image: Pixels, placement: Placement) -> Reading[PositionT]:
        view, piles = self.cut(image, placement)
        try:
            won = self.ending(view, piles)
            names = self._settled(piles) if won is None else self.piles_of(won)
            position = self.position(names) if won is None else won
        except Unreadable as refusal:
            raise self._refusal(refusal.problem, view, piles) from None
        except ImpossiblePosition as error:
            problem = hidden(str(error), "wait until no card is held or moving").problem
            raise self._refusal(problem, view, piles) from None
        self._last_read_at = placement
        cards = (card.box for pile in piles.values() for card in pile.cards[-1:])
        extent = Box.around([*cards, *(pile.slot for pile in piles.values())])
        return Reading(position, placement, tuple(self._marks(piles, names)), extent=extent)

    def piles_at(self, image: Pixels, placement: Placement) -> dict[str, Names | None]:
        """Each pile on its own, unchecked by the deck: None unless at rest, clear and certain."""
        piles = self.cut(image, placement)[1]
        names = with_cheats(piles, first_sight(piles), self.table, self._working)
        return {name: names[name] if pile.is_certain else None for name, pile in piles.items()}

    def learn_appearances(
        self, image: Pixels, placement: Placement, expected: PositionT, moving: Collection[str] = ()
    ) -> bool:
        """Whether the picture shows what our move must have left, however it is drawn.

        A new appearance is taken on trial, and joins the skin once another position shows it.
        """
        view, piles = self.cut(image, placement)
        due = {pile: names for pile, names in self.piles_of(expected).items() if pile not in moving}
        appearances = appearances_shown(view, piles, due, self._working)
        for appearance in appearances or ():
            if skin := self._unconfirmed.offer(appearance, due, view, self.skin):
                self.adopt(skin)
        return appearances is not None

    def win_count(self, image: Pixels, placement: Placement) -> int | None:
        counter = self.layout.get(COUNTER)
        is_shipped = any(counter == each.places.get(COUNTER) for each in self.editions)
        return read_count(image, placement, counter, centred=is_shipped) if counter else None

    def cut(self, image: Pixels, placement: Placement) -> tuple[View, dict[str, Pile]]:
        """A player asks several things of one frame, so the last one is kept."""
        if not (
            self._last and self._last[0].image is image and self._last[0].placement == placement
        ):
            view = View(image, placement, self._working, to_grey(image))
            self._last = view, self._cutter.cut(view)
        return self._last

    def learn(self, image: Pixels, hints: Hints) -> Skin:
        # Reading needs none of calibration, and starts sooner without it.
        from bot.vision.cards.learning import DraftReader
        from calibration.cards import calibrate

        board = hints.board and str(self.parse(hints.board))
        return calibrate(DraftReader(self), image, replace(hints, board=board))

    def own_parts(self, image: Pixels, reading: Reading[PositionT]) -> list[Box]:
        piles, layout = self.cut(image, reading.placement)[1].values(), self.layout
        boxes = [Box.around([pile.slot, *(card.box for card in pile.cards)]) for pile in piles]
        rim = layout.row_pitch / 6
        return [box.grown(rim) for box in (*boxes, *map(layout.slot, self.table.buttons))]

    # Locating and reading

    def _is_at(self, image: Pixels, grey: Pixels, placement: Placement) -> bool:
        view = View(image, placement, self._working, grey)
        return locating.is_there(view, self._cutter, self.table, self.skin)

    def _is_exactly_at(self, image: Pixels, placement: Placement) -> bool:
        """A card is looked for around its slot, so only the columns can vouch for a placement."""
        piles = self.cut(image, placement)[1]
        columns = [piles[name] for name in self.layout.column_names]
        return sum(pile.is_certain and pile.kind is not PileKind.EMPTY for pile in columns) > 1

    def _reader_for(self, skin: Skin, row_pitch: float = 0.0) -> Self:
        """One reader for each edition, so that what it learns in play stays with it."""
        if (skin, row_pitch) not in self._by_edition:
            fitted = with_row_pitch(skin, row_pitch) if row_pitch else skin
            self._by_edition[skin, row_pitch] = type(self)(fitted)
        return self._by_edition[skin, row_pitch]

    def _fitted_to_rows(
        self, grey: Pixels, placement: Placement, stored: Sequence["CardReader[PositionT]"]
    ) -> Iterator[Located[PositionT]]:
        """Rows further apart than the skin's mean another edition, or a stretched picture."""
        stretch = locating.row_stretch(grey, placement, self.layout)
        pitch = round(2 * stretch * self.layout.row_pitch) / 2
        if stretch != 1 and abs(pitch - self.layout.row_pitch) > 0.25:
            fitted = self._reader_for(self.skin, pitch)
            same = (each for each in stored if each.skin.places == fitted.skin.places)
            yield Located(next(same, fitted), placement)
        yield Located(self, placement)
        if stretch != 1:
            top, scale = self.layout.card(0, 0).top, placement.y_scale
            y = placement.y + top * scale * (1 - stretch)
            yield Located(self, placement._replace(y=y, y_scale=scale * stretch))

    def _settled(self, piles: Mapping[str, Pile]) -> dict[str, Names]:
        for name, pile in piles.items():
            if pile.kind is PileKind.DISTURBED:
                raise hidden(
                    f"{spoken(name)} is covered or moving",
                    "if it is in plain sight and at rest, calibrate",
                )
            if (
                pile.kind is PileKind.CUT_OFF
                and name in self.layout.column_names
                and not pile.cards
            ):
                raise CutOff(name)
        # A slot outside the picture can be taken to be empty, if the rest makes a deck.
        names = first_sight(piles)
        cards = [card for pile in piles.values() for card in pile.cards]
        settled = iter(settle([card.match for card in cards], self.deck_in_sight(names)))
        names |= {n: tuple(next(settled) for _ in p.cards) for n, p in piles.items() if p.cards}
        light = [(card.corner.paper, card.corner.ink) for card in cards if card.corner]
        usual = max(max(self.skin.colours[part][0]) for part in (PAPER, INK))
        if light and np.median(np.max(light, axis=(1, 2))) < LEAST_BRIGHTNESS * usual:
            raise hidden("the table is dimmed", "close what lies over it, or calibrate")
        return with_cheats(piles, names, self.table, self._working)

    def _refusal(self, problem: Problem, view: View, piles: Mapping[str, Pile]) -> Unreadable:
        image, at = view.image, view.placement
        # Most refusals are of cards in motion, for which the thorough test would be too slow.
        has_stayed = at == self._last_read_at and self._is_exactly_at(image, at)
        is_there = has_stayed or (
            self._is_our_deck(piles)
            and locating.is_there(view, self._cutter, self.table, self.skin)
        )
        there = at if is_there else None
        seen = self._marks(piles, first_sight(piles))
        for name, pile in piles.items():
            if pile.kind is PileKind.CUT_OFF:
                cure = "bring the whole board into view"
                cut_off = hidden(f"{spoken(name)} runs off the picture", cure)
                return CutOff(cut_off.problem, there, seen)
        # With no cloth above the first row, it may be a later one. A run captures more than that.
        above = self.layout.glyph(self.layout.card(0, 0)).moved(0, -self.layout.row_pitch / 2)
        if there and not view.shows(above):
            cure = f"{problem.cure}, or bring the top of the board into view"
            return CutOff(replace(problem, cure=cure), there, seen)
        return Unreadable(problem, there, seen)

    def _is_our_deck(self, piles: Mapping[str, Pile]) -> bool:
        """Another game's cards pass for ours one by one, but there are too many of some.

        A few cards fit any deck, so they are no evidence that the rest lies outside the picture.
        """
        cards = [card for pile in piles.values() for card in pile.cards if card.corner]
        deck = Counter({name: face.copies for name, face in self.table.deck.items()})
        surplus = Counter(card.match.label for card in cards) - deck
        kinds = [pile.kind for pile in piles.values()]
        known = sum(is_sure(card.match) for card in cards) + 4 * kinds.count(PileKind.FACE_DOWN)
        is_enough = PileKind.CUT_OFF not in kinds or known >= DECK_SHARE * deck.total()
        return is_enough and surplus.total() <= DECK_SHARE * deck.total()

    def _marks(self, piles: Mapping[str, Pile], names: Mapping[str, Names]) -> Iterator[Mark]:
        for name, pile in piles.items():
            for card, label in zip(pile.cards, names.get(name, ()), strict=False):
                score = card.match.score_of(label.rstrip(CHEATED))
                drawn = "".join(self.spelling.get(letter, letter) for letter in label)
                yield Mark(self.layout.glyph(card.box), label, max(score, 0), drawn)
            if not pile.cards:
                known = pile.kind in (PileKind.EMPTY, PileKind.FACE_DOWN)
                yield Mark(pile.slot, "".join(names.get(name, ())) or "-?"[not known], float(known))


def _likeliest_first(
    fitting: list[tuple[CardReader[PositionT], Placement]], image: Pixels, grey: Pixels
) -> list[tuple[CardReader[PositionT], Placement]]:
    """Editions may read each other's cards, and still differ in their buttons and habits."""

    def likeness(entry: tuple[CardReader[PositionT], Placement]) -> float:
        reader, view = entry[0], View(image, entry[1], entry[0].skin, grey)
        outlines = locating.outline_count(view, reader.table)
        is_stored = reader.skin.file is not None
        return round(reader._cutter.likeness(view) + (outlines + is_stored) * OUTLINE_WORTH, 2)

    has_choice = len({reader for reader, _ in fitting}) > 1
    return sorted(fitting, key=likeness, reverse=True) if has_choice else fitting
