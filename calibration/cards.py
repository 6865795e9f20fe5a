"""Calibrates a card game: adds a picture to a known edition, or measures and names a new one."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from calibration import buttons, measuring, naming, slots
from calibration.hints import (
    RANKS,
    WIN_COUNT,
    Hints,
    Question,
    contradiction,
    learn_and_prove,
    spoken,
)
from calibration.skin import NEW_GAME, CalibrationFailed, Skin
from calibration.table import BLANK, CARD_BACK, CHEATED, COUNTER, NO_CARD, PAPER, CardTable, Layout
from templates.cards.corners import Corner
from templates.geometry import Box, Placement, bounds
from templates.pixels import Pixels

Names = tuple[str, ...]
FRESH_DEAL = "use a sharp picture of a fresh deal, with the pointer off the cards"
SAY_WHAT_IT_SHOWS = "say what the picture shows with --board"


class CutCard(NamedTuple):
    pile: str
    row: int
    box: Box
    """In board units."""
    corner: Corner | None
    is_blank: bool


class TableReader(Protocol):
    """What calibration needs of the reader that will play. Each skin has its placement."""

    @property
    def table(self) -> CardTable: ...

    def shipped_skins_in(self, image: Pixels) -> Iterator[tuple[Skin, bool]]:
        """Each shipped edition that reads the picture, and whether it fits to the last detail."""

    def editions_in(self, image: Pixels) -> list[Skin]:
        """Each stored or shipped edition whose table the picture shows, readable or not."""

    def with_blanks(self, skin: Skin, image: Pixels, piles: Mapping[str, Names]) -> Skin:
        """The skin, knowing how those of these piles look that are empty, face down or cheated."""

    def with_slots_checked(self, skin: Skin, image: Pixels) -> Skin:
        """The skin, with any guess at its slots confirmed or corrected by the cards in them."""

    def names_settled(self, skin: Skin, image: Pixels, corrected: Mapping[int, str]) -> list[str]:
        """The name of each of `cards_in`, if they now make a deck; or `CalibrationFailed`."""

    def with_empty_slots(self, skin: Skin, image: Pixels) -> Skin:
        """The skin, knowing that each slot with no printed card is empty, however it is drawn."""

    def cards_in(self, skin: Skin, image: Pixels) -> list[CutCard]: ...

    def names_due(self, skin: Skin, image: Pixels) -> Counter[str]:
        """The names that those cards must have between them, or `CalibrationFailed`."""

    def piles_in_words(self, board: str) -> Mapping[str, Names]:
        """The piles of a typed position."""

    def shows_button(self, skin: Skin, image: Pixels) -> bool: ...

    def read_alone(self, skin: Skin, image: Pixels) -> str:
        """The position's notation, as this skin and no other reads it, or `CalibrationFailed`."""


def calibrate(reader: TableReader, image: Pixels, hints: Hints) -> Skin:
    # A slip here must be named, and not be hidden by some draft's other failure.
    for name in hints.points.keys() & {NEW_GAME, WIN_COUNT}:
        buttons.caption_at(image, hints.points[name], name)
    is_pointed = hints.points.keys() & set(RANKS)
    return learn_and_prove(
        _ways_to_learn(reader, image, hints),
        lambda learn: learn(),
        partial(_proved, reader, image),
        told=hints.board,
        no_board=CalibrationFailed(
            f"no {reader.table.columns} columns of cards were found"
            + " at the ranks that were pointed at" * bool(is_pointed)
            + "; take the picture of a fresh deal with the whole table in view",
            RANKS,
        ),
    )


def _ways_to_learn(
    reader: TableReader, image: Pixels, hints: Hints
) -> Iterator[Callable[[], Skin]]:
    """Add to a stored edition; or else start one from a deal; or else add to a shipped one."""
    known = [s for s in reader.editions_in(image) if measuring.agrees_with(s, hints.points)]
    add = partial(_added, reader, image, hints)
    yield from (partial(add, skin) for skin in known if skin.file)
    for draft in _drafts(reader, image, hints):
        yield partial(_completed, reader, image, hints, draft)
    yield from (partial(add, skin) for skin in known if not skin.file)


def _added(reader: TableReader, image: Pixels, hints: Hints, known: Skin) -> Skin:
    """A known edition, which keeps all that it has learnt, and reads this picture too."""
    try:
        skin = slots.with_slots(known, image, reader.table, hints.points)
        skin = reader.with_slots_checked(_with_piles_named(reader, image, hints, skin), image)
        cards = reader.cards_in(skin, image)
        names = _names_in_known(reader, image, hints, skin, cards)
        named = [
            (card.corner, n) for card, n in zip(cards, names, strict=True) if card.corner and n
        ]
        skin = naming.with_more_faces(skin, named, reader.table)
        skin = _with_new_game_and_count(reader, image, hints, skin)
        if hints.board not in (None, seen := reader.read_alone(skin, image)):
            raise CalibrationFailed(contradiction(f"which shows {seen}"))
    except CalibrationFailed as failure:
        # The table is known, so no point would help, and no other failure says more.
        failure.points = tuple(name for name in failure.points if name not in RANKS)
        failure.stages = 4 if known.file else 3
        raise
    return skin


def _with_piles_named(reader: TableReader, image: Pixels, hints: Hints, skin: Skin) -> Skin:
    assert skin.placement
    piles = dict(reader.piles_in_words(hints.board)) if hints.board else {}
    names = (*Layout(skin.places).column_names, *reader.table.slots)
    for pixel, name in hints.cards.items():
        for pile in (
            each for each in names if name in (NO_CARD, CARD_BACK) and each in skin.places
        ):
            if skin.placement.box(skin.places[pile]).contains(pixel):
                piles[pile] = () if name == NO_CARD else (CARD_BACK,)
    return reader.with_blanks(skin, image, piles)


def _names_in_known(
    reader: TableReader, image: Pixels, hints: Hints, skin: Skin, cards: Sequence[CutCard]
) -> Sequence[str]:
    """Empty for a card that the position has no name for, such as a collected dragon."""
    assert skin.placement
    corrected = _corrected(cards, skin.placement, hints, reader.table)
    if hints.board:
        claims = _claims(cards, reader.piles_in_words(hints.board))
        printed = [card for card in cards if card.corner and card[:2] in claims]
        told = _told(printed, cards, claims, hints, skin, reader.table)
        naming.check_claims([c.corner for c in printed if c.corner], reader.table, skin, told)
        return [corrected.get(n) or claims.get(card[:2], "") for n, card in enumerate(cards)]
    try:
        return reader.names_settled(skin, image, corrected)
    except CalibrationFailed as refusal:
        # A whole rank may be new, or misnamed. Then the cards still fall into sets.
        with suppress(CalibrationFailed):
            names = iter(_named(reader, image, hints, skin))
            return [next(names)[1] if card.corner else "" for card in cards]
        raise CalibrationFailed(f"{refusal}; {SAY_WHAT_IT_SHOWS}") from None


def _proved(reader: TableReader, image: Pixels, skin: Skin) -> str:
    try:
        return reader.read_alone(skin, image)
    except CalibrationFailed as failure:
        failure.stages = 3
        raise


def _drafts(reader: TableReader, image: Pixels, hints: Hints) -> Iterator[Skin]:
    """A shipped edition that fits to the last card's foot, then whatever can be measured."""
    loose = []
    for skin, fits in reader.shipped_skins_in(image):
        if not measuring.agrees_with(skin, hints.points):
            continue
        if fits:
            yield skin
        else:
            loose.append(skin)
    yield from measuring.drafts(image, reader.table, hints.points)
    yield from loose


def _completed(reader: TableReader, image: Pixels, hints: Hints, draft: Skin) -> Skin:
    table, is_shipped, stages = reader.table, NEW_GAME in draft.places, 0
    try:
        draft = slots.with_slots(draft, image, table, hints.points)
        stages += 1
        # The inks must be known before a foundation's suit can tell which cards are under it.
        inks = dict.fromkeys(table.suits, ((0, 0, 0),))
        draft = replace(draft, colours={**inks, **draft.colours})
        if not is_shipped:
            draft = reader.with_empty_slots(draft, image)
        draft = _with_papers_and_inks(draft, reader.cards_in(draft, image), table)
        draft = reader.with_slots_checked(draft, image)
        stages += 1
        skin = naming.with_faces(draft, _named(reader, image, hints, draft), table)
        skin = slots.with_buttons_named(skin, image, table, hints.points)
    except CalibrationFailed as failure:
        failure.found, failure.stages = failure.found or draft, stages
        raise
    return _with_new_game_and_count(reader, image, hints, skin)


def _with_papers_and_inks(draft: Skin, cards: Sequence[CutCard], table: CardTable) -> Skin:
    corners, unprinted = [c.corner for c in cards if c.corner], [c for c in cards if not c.corner]
    if not corners:
        raise CalibrationFailed("no card is in sight; press NEW GAME, and calibrate on the deal")
    draft = naming.with_inks(draft, corners, table)
    if not unprinted:
        return draft
    copies = table.deck[table.blank].copies if table.blank else 0
    if len(unprinted) == copies and all(card.is_blank for card in unprinted):
        return replace(draft, colours={**draft.colours, BLANK: draft.colours[PAPER]})
    odd = min(unprinted, key=lambda card: card.is_blank)
    raise CalibrationFailed(f"no rank was found on {_spoken(odd)}; {FRESH_DEAL}", RANKS)


def _named(
    reader: TableReader, image: Pixels, hints: Hints, draft: Skin
) -> list[tuple[Corner, str]]:
    table, cards = reader.table, reader.cards_in(draft, image)
    claims = _claims(cards, reader.piles_in_words(hints.board)) if hints.board else {}
    counts = Counter(claims.values()) if claims else reader.names_due(draft, image)
    if len(cards) != counts.total():
        cause = f"{len(cards)} cards were found where there should be {counts.total()}"
        raise CalibrationFailed(f"{cause}; {FRESH_DEAL}", RANKS)
    if BLANK in draft.colours:
        del counts[str(table.blank)]
    printed = [card for card in cards if card.corner]
    corners = [card.corner for card in cards if card.corner]
    if len(corners) != counts.total():
        raise CalibrationFailed(f"some card shows no rank; {FRESH_DEAL}", RANKS)
    told = _told(printed, cards, claims, hints, draft, table)
    return list(zip(corners, naming.name_cards(corners, counts, table, draft, told), strict=True))


def _told(
    printed: Sequence[CutCard],
    cards: Sequence[CutCard],
    claims: Mapping[tuple[str, int], str],
    hints: Hints,
    skin: Skin,
    table: CardTable,
) -> naming.Told:
    assert skin.placement
    return naming.Told(
        {n: claims[card[:2]] for n, card in enumerate(printed) if claims},
        _corrected(printed, skin.placement, hints, table),
        partial(_ask, cards, skin, hints, str(table.blank)),
        lambda index: _spoken(printed[index]),
    )


def _with_new_game_and_count(reader: TableReader, image: Pixels, hints: Hints, skin: Skin) -> Skin:
    """NEW GAME is as pointed at, or as known, or found by its caption, or where it is shipped."""
    layout, usual, placement = Layout(skin.places), skin.places.get(NEW_GAME), skin.placement
    assert placement
    columns = Box.around([layout.card(0, 0), layout.card(layout.columns - 1, 4)])
    pixel = hints.points.get(NEW_GAME)
    if not (pixel or NEW_GAME in skin.pictures):
        pixel = buttons.find_new_game(image, placement.box(columns))
        if not pixel and usual and reader.shows_button(skin, image):
            pixel = placement.point(usual.centre)
    places = dict(skin.places)
    if pixel and usual and not skin.file and not placement.box(usual).contains(pixel):
        del places[COUNTER]  # The bar of buttons is not the shipped edition's.
    if count := hints.points.get(WIN_COUNT):
        box = buttons.counter_at(image, count).within(bounds(image))
        places[COUNTER] = placement.inverse().box(box)
    skin = replace(skin, places=places)
    return buttons.with_button(skin, image, placement, pixel) if pixel else skin


def _claims(cards: Sequence[CutCard], told: Mapping[str, Names]) -> dict[tuple[str, int], str]:
    """With no mark of a cheat. Some editions leave a pile face up that the notation turns down."""
    cards = [card for card in cards if told[card.pile] != (CARD_BACK,)]
    if any(len(told[pile]) != n for pile, n in Counter(card.pile for card in cards).items()):
        raise CalibrationFailed(contradiction("where the piles are of other lengths"))
    return {(card.pile, card.row): told[card.pile][card.row].rstrip(CHEATED) for card in cards}


def _corrected(
    cards: Sequence[CutCard], placement: Placement, hints: Hints, table: CardTable
) -> dict[int, str]:
    corrected = {}
    for pixel, name in hints.cards.items():
        if name in (NO_CARD, CARD_BACK):
            continue
        under = [n for n, card in enumerate(cards) if placement.box(card.box).contains(pixel)]
        if not under or name not in table.deck:
            raise CalibrationFailed(f"there is no {name} to name at {pixel.x:.0f},{pixel.y:.0f}")
        corrected[under[-1]] = name
    return corrected


def _ask(
    cards: Sequence[CutCard],
    draft: Skin,
    hints: Hints,
    blank: str,
    index: int,
    choices: Names,
    so_far: Sequence[str],
) -> str:
    card, names = [card for card in cards if card.corner][index], iter(so_far)
    if hints.ask is None:
        raise CalibrationFailed(
            f"{_spoken(card)} could be {' or '.join(choices)}; give the position with --board"
        )
    piles: dict[str, list[str]] = {}
    for each in cards:
        piles.setdefault(each.pile, []).append(next(names) if each.corner else blank)
    assert draft.placement
    about = draft.placement.box(Layout(draft.places).glyph(card.box))
    reading = " ".join(map(",".join, piles.values()))
    return hints.ask(Question(f"What is {_spoken(card)}?", choices, about, reading))


def _spoken(card: CutCard) -> str:
    return f"card {card.row + 1} of {spoken(card.pile)}"
