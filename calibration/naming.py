"""Names the cards of a picture: sorts them into sets alike, then shares out the deck's names."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from calibration import inks
from calibration.hints import RANKS, contradiction
from calibration.skin import CalibrationFailed, Skin
from calibration.table import INK, PAPER, CardTable
from templates.cards import FAMILIAR, glyphs_for
from templates.cards.corners import SLACK, Corner, Floats, tint_of
from templates.colours import Colour, typical
from templates.matching import RULED_OUT, Match, Matcher, assign, likeness, ranked
from templates.pixels import Pixels

LEAST_KINSHIP = 0.75
"""Two copies of one glyph in one picture are at least this alike."""
TWINS, NEAR_TWINS = 0.97, 0.85
"""Glyphs so alike are surely the same glyph, and may be."""
KNOWN, MISNAMED = 0.9, 0.93
"""A glyph so like its own templates needs no other. A template so like another's was misnamed."""
SAME_INK = 0.1
"""The most by which the tints of one ink differ."""
SURE_LEAD = 0.1
"""A name must beat every other way to hand it out by this much, in total score."""

Ask = Callable[[int, tuple[str, ...], Sequence[str]], str]
"""Given a card's index, the names that it might have, and every card's so far, returns one."""


@dataclass(frozen=True)
class Told:
    """What the user says of the cards, by their indices."""

    claimed: Mapping[int, str]
    """From a typed position, which may hold a slip, and so must not contradict the picture."""
    corrected: Mapping[int, str]
    """Said of one card while looking at it, and so believed."""
    ask: Ask
    spoken: Callable[[int], str]
    """Which card an index means, for a message."""


def with_inks(skin: Skin, corners: Sequence[Corner], table: CardTable) -> Skin:
    """A draft skin with its suits' colours, before any card has a name."""
    samples = [corner.ink for corner in corners]
    chosen = inks.share_out(samples, table.suits) if table.suits else {}
    colours = {suit: [typical([samples[n] for n in each])] for suit, each in chosen.items()}
    colours[PAPER] = [typical([corner.paper for corner in corners])]
    colours[INK] = [typical(samples)]
    return replace(skin, colours={**skin.colours, **colours})


def name_cards(
    corners: Sequence[Corner], counts: Mapping[str, int], table: CardTable, skin: Skin, told: Told
) -> list[str]:
    """A name for each corner, each as often as `counts` says, or `CalibrationFailed`."""
    sets = _sets(corners, counts, table, told)
    verdicts = _verdicts(corners, sets, counts, table, skin)
    settled = _as_told(sets, verdicts, told)
    set_of = {card: index for index, members in enumerate(sets) for card in members}
    while True:
        ranks = [_only(settled[n]) if n in settled else found for n, found in enumerate(verdicts)]
        shared = assign(ranks, dict.fromkeys(counts, 1))
        if min(map(Match.score_of, ranks, shared.labels)) < RULED_OUT / 2:
            raise CalibrationFailed(contradiction("where cards that look alike have one name"))
        doubts = _doubts(ranks, shared.labels, shared.leads)
        names = ["?" if set_of[n] in doubts else shared.labels[set_of[n]] for n in sorted(set_of)]
        if not doubts:
            return names
        index = min(doubts)
        settled[index] = told.ask(sets[index][0], doubts[index], names)


def check_claims(corners: Sequence[Corner], table: CardTable, skin: Skin, told: Told) -> None:
    """Raise `CalibrationFailed` if some card is plainly not what a typed position says."""
    alone = [[index] for index in range(len(corners))]
    skin = replace(skin, file=None)  # what a profile has learnt may be the very thing that is wrong
    _as_told(alone, _verdicts(corners, alone, dict.fromkeys(table.deck, 1), table, skin), told)


def with_more_faces(skin: Skin, named: Sequence[tuple[Corner, str]], table: CardTable) -> Skin:
    """The skin, able to read these cards too. It forgets only what they show to be wrong."""
    glyphs = {label: list(templates) for label, templates in skin.glyphs.items()}
    for corner, name in named:
        label = table.deck[name].glyph
        scores = {each: [likeness(corner.shape, t) for t in glyphs[each]] for each in glyphs}
        own = max(scores.pop(label), default=0.0)
        for other, each in scores.items():
            pairs = zip(glyphs[other], each, strict=True)
            glyphs[other] = [template for template, score in pairs if score < max(MISNAMED, own)]
        if own < max(KNOWN, *(score + SURE_LEAD for score in chain(*scores.values()))):
            glyphs[label] += [_core(corner.shape)] * (own < TWINS)
    general = glyphs_for(table.spellings)
    glyphs = {label: templates or list(general[label]) for label, templates in glyphs.items()}
    return replace(skin, glyphs=glyphs, colours=_with_more_inks(skin, named, table))


def _with_more_inks(
    skin: Skin, named: Sequence[tuple[Corner, str]], table: CardTable
) -> dict[str, Sequence[Colour]]:
    def is_same(one: Colour, other: Colour) -> bool:
        paper = inks.bgr(skin.colours[PAPER][0])
        gap = tint_of(inks.bgr(one), paper) - tint_of(inks.bgr(other), paper)
        return bool(np.linalg.norm(gap) < SAME_INK)

    colours, shown = dict(skin.colours), _inks_of(named, table)
    for name, ink in shown.items():
        others = [shown[suit] for suit in shown if name in table.suits and suit in table.suits]
        others = [other for other in others if not is_same(other, ink)]
        kept = [old for old in colours.get(name, ()) if not any(is_same(old, o) for o in others)]
        colours[name] = kept + [ink] * (not any(is_same(old, ink) for old in kept))
    return colours


def _inks_of(named: Sequence[tuple[Corner, str]], table: CardTable) -> dict[str, Colour]:
    """Of each suit, and of each card of no suit under its own name."""
    samples: dict[str, list[Floats]] = {}
    for corner, name in named if table.suits else ():
        samples.setdefault(table.deck[name].suit or name, []).append(corner.ink)
    return {name: typical(each) for name, each in samples.items()}


def with_faces(skin: Skin, named: Sequence[tuple[Corner, str]], table: CardTable) -> Skin:
    """The skin with these glyphs and inks. A glyph out of sight keeps its general templates."""
    templates: dict[str, list[Pixels]] = {}
    for corner, name in named:
        known = templates.setdefault(table.deck[name].glyph, [])
        # Copies differ a little by ink and by where they fall on the pixels.
        if all(likeness(corner.shape, template) < TWINS for template in known):
            known.append(_core(corner.shape))
    colours = {name: [ink] for name, ink in _inks_of(named, table).items()}
    return replace(skin, glyphs={**skin.glyphs, **templates}, colours={**skin.colours, **colours})


def _core(shape: Pixels) -> Pixels:
    return shape[SLACK:-SLACK, SLACK:-SLACK].copy()


def _only(name: str) -> Match:
    return Match(((name, 1.0),))


def _shapes_alike(corners: Sequence[Corner]) -> NDArray[np.float64]:
    matcher = Matcher({str(n): [_core(corner.shape)] for n, corner in enumerate(corners)})
    alike = np.array([list(matcher.scores(corner.shape).values()) for corner in corners])
    return np.asarray((alike + alike.T) / 2)


def _sets(
    corners: Sequence[Corner], counts: Mapping[str, int], table: CardTable, told: Told
) -> list[list[int]]:
    """Merge the two sets that are most alike on average, until there is one for each name."""
    shapes, tints = _shapes_alike(corners), np.array([corner.tint for corner in corners])
    alike = shapes - bool(table.suits) * np.linalg.norm(tints[:, None] - tints, axis=2)
    for row in alike:
        twins, kin = np.flatnonzero(row >= TWINS).tolist(), np.flatnonzero(row >= NEAR_TWINS)
        if len(twins) == len(kin) > min(counts.values()) and len(twins) not in counts.values():
            raise CalibrationFailed(
                f"{' and '.join(map(told.spoken, twins))} have the same rank in the same ink, "
                "though the deck has no such set, and Charlatan tells cards apart by these alone"
            )
    sets = [[index] for index in range(len(corners))]
    while len(sets) > len(counts):
        shares = np.zeros((len(sets), len(corners)))
        for row, members in enumerate(sets):
            shares[row, members] = 1 / len(members)
        between = shares @ alike @ shares.T
        sizes = np.array([*map(len, sets)])
        between[_overfills(sizes, [*counts.values()])] = -99
        np.fill_diagonal(between, -np.inf)
        kept, merged = sorted(divmod(int(between.argmax()), len(sets)))
        sets[kept] += sets.pop(merged)
    mixed = any(shapes[np.ix_(each, each)].mean(axis=0).min() < LEAST_KINSHIP for each in sets)
    if mixed or Counter(map(len, sets)) != Counter(counts.values()):
        raise CalibrationFailed(
            "the cards do not fall into matching sets; move the pointer off the board "
            "and use a sharp picture of a fresh deal",
            RANKS,
        )
    return sets


def _overfills(sizes: NDArray[np.int_], counts: Sequence[int]) -> NDArray[np.bool_]:
    """For each two sets, whether merging them puts more cards in large sets than the deck has."""
    overfull = np.zeros((len(sizes), len(sizes)), bool)
    merged = sizes[:, None] + sizes
    for limit in set(counts):
        large = sizes * (sizes > limit)
        after = large.sum() - large[:, None] - large + merged * (merged > limit)
        overfull |= after > sum(count for count in counts if count > limit)
    return overfull


def _verdicts(
    corners: Sequence[Corner],
    sets: Sequence[Sequence[int]],
    counts: Mapping[str, int],
    table: CardTable,
    skin: Skin,
) -> list[Match]:
    """For each set, the names that the deck has as often, by shape and by ink."""
    known = skin.glyphs if skin.file else glyphs_for(table.spellings)
    matcher, suits = Matcher(known), inks.Inks(table, skin)
    verdicts = []
    for members in sets:
        shapes = [matcher.scores(corners[card].shape) for card in members]
        hue_gaps = [suits.hue_gaps(corners[card]) for card in members]
        scores = {
            name: float(np.mean([each[table.deck[name].glyph] for each in shapes]))
            - 2 * float(np.mean([each[name] for each in hue_gaps]))
            for name, count in counts.items()
            if count == len(members)
        }
        verdicts.append(ranked(scores))
    return verdicts


def _as_told(
    sets: Sequence[Sequence[int]], verdicts: Sequence[Match], told: Told
) -> dict[int, str]:
    settled = {}
    for index, (members, found) in enumerate(zip(sets, verdicts, strict=True)):
        claims = {told.claimed[card] for card in members if card in told.claimed}
        if len(claims) > 1:
            raise CalibrationFailed(
                contradiction(f"where {' and '.join(sorted(claims))} look alike")
            )
        for name in claims:
            if (
                found.score >= FAMILIAR + SURE_LEAD
                and found.score_of(name) < found.score - SURE_LEAD
            ):
                raise CalibrationFailed(contradiction(f"which has {found.label} for {name}"))
            settled[index] = name
        for card in told.corrected.keys() & members:
            settled[index] = told.corrected[card]
    return settled


def _doubts(
    verdicts: Sequence[Match], names: Sequence[str], leads: Mapping[str, float]
) -> dict[int, tuple[str, ...]]:
    """The sets that could as well have another's name, each with its choices, likeliest first.

    One strange glyph is named by what is left over. Between two, a lead counts for a third.
    """
    strange = {n for found, n in zip(verdicts, names, strict=True) if found.score_of(n) < FAMILIAR}
    doubtful = {n for n in names if leads[n] < (3 if n in strange else 1) * SURE_LEAD}
    open_sets = [
        (index, tuple(choice for choice, _ in found.ranking if choice in doubtful))
        for index, (found, name) in enumerate(zip(verdicts, names, strict=True))
        if name in doubtful
    ]
    return {index: choices for index, choices in open_sets if len(choices) > 1}
