"""Calibration for both front ends: learn a skin from a picture, prove it there, and store it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.game_picture import VisiblePart, screenshot
from bot.engine.limits import FIRST_SIGHT_SECONDS
from bot.errors import CouldNot
from bot.files import images
from bot.games import profiles
from bot.games.game import Game
from bot.games.recognise import mix_up
from bot.vision.annotate import annotated
from bot.vision.buttons import board_by_button, shows_button
from bot.vision.cards.learning import DraftReader
from bot.vision.cards.reader import CardReader
from bot.vision.reading import Mark, Reader, Reading, Unreadable
from calibration import store
from calibration.hints import RANK_FIRST, Hints, point_names, target_of
from calibration.skin import NEW_GAME, CalibrationFailed, Skin
from solver.errors import BadInput
from templates.geometry import Box, Placement, bounds, crop
from templates.pixels import Pixels


@dataclass(frozen=True)
class Calibration:
    game: Game[Any]
    image: Pixels
    result: Reading[Any] | Unreadable
    skin: Skin | None = None
    """Only one that has read the image."""
    points_needed: tuple[str, ...] = ()
    """After a failure, those that would settle it if they were given or corrected."""
    windows: Sequence[VisiblePart] | None = None
    """Where the image shows each window, if we took it from the screen."""

    def picture(self) -> Pixels | None:
        """What was seen, annotated. Of the screen, only the window with the game may be shown."""
        image, result, placement = self.image, self.result, self.result.placement
        if self.windows is None:
            return annotated(image, result, self.places)
        marks = [*result.marks, *self.places]
        points = [placement.point(mark.box.centre) for mark in marks] if placement else []
        window = max(self.windows, key=lambda part: sum(map(part.shows, points)), default=None)
        if not (placement and window and any(map(window.shows, points))):
            return None
        image = window.alone(image)
        # After a failure the user points at pixels of the picture, so they must keep their places.
        if isinstance(result, Reading):
            box = window.box.within(bounds(image))
            image = crop(image, box)
            result = replace(result, placement=placement.moved(-box.left, -box.top))
        return annotated(image, result, self.places)

    @property
    def places(self) -> list[Mark]:
        """The slots and buttons of the new skin, by name, which a reading does not show."""
        places = self.skin.places if self.skin else {}
        is_known = bool(self.skin and NEW_GAME in self.skin.pictures)
        names = [n for n in points_of(self.game) if n in places and (n != NEW_GAME or is_known)]
        # The top of a slot is left to the name of the card in it.
        return [
            Mark(box.part(0, 0.3, 1, 1) if box.height > 1.2 * box.width else box, name, 1)
            for name in names
            for box in [places[name]]
        ]

    @property
    def has_found_columns(self) -> bool:
        """Whether a failure came after the columns, so that the game is surely this one."""
        return bool(self.points_needed) and RANK_FIRST not in self.points_needed

    @property
    def lacks_button(self) -> bool:
        """Whether the user must still point out NEW GAME, without which a card run cannot go on."""
        if not (self.skin and self.result.placement and self.game.has_cards):
            return False
        return not shows_button(self.skin, self.image, self.result.placement)


@dataclass(frozen=True)
class Stored:
    reading: Reading[Any]
    profile: Path
    picture: Path | None
    """What was seen, annotated."""
    replaced: Path | None
    """Where the profile that had this name has been kept."""

    @property
    def notice(self) -> str:
        return f"The profile that this replaces is kept as {self.replaced}" if self.replaced else ""


def known_skin(game: str, profile: str | None) -> Skin | None:
    """The profile to build on. Raises `CouldNot` if it is one that may not be replaced."""
    try:
        store.refuse_if_later(profiles.path_of(game, profile))
    except store.BadProfile as error:
        raise CouldNot(str(error)) from None
    return profiles.find(game, profile, lambda warning: None)  # a corrupt one is kept on saving


def check(game: Game[Any], hints: Hints) -> None:
    """Refuse a hint that this game has no use for."""
    if hints.colours and game.has_cards:
        raise BadInput(
            f"--right, --elsewhere and --absent do not apply to {game.name}; leave them out"
        )
    if unknown := sorted(hints.points.keys() - set(names := points_of(game))):
        raise BadInput(f"{game.name} has no point {unknown[0]!r}; use {', '.join(names)}")


def points_of(game: Game[Any]) -> tuple[str, ...]:
    reader = game.reader(None)
    return point_names(reader.table if isinstance(reader, CardReader) else None)


def learn(game: Game[Any], known: Skin | None, image: Pixels, hints: Hints) -> Calibration:
    """Learn from one picture, and store nothing yet.

    Example:
        keep(learn(registry.load("molek"), None, screenshot, Hints()), profile=None)
    """
    check(game, hints)
    reader = game.reader(known)
    try:
        for name, pixel in hints.points.items():
            if not bounds(image).contains(pixel):
                size = "{} x {}".format(*bounds(image)[2:])
                cause = f"{pixel.x:.0f},{pixel.y:.0f} lies outside the picture, which is {size}"
                raise CalibrationFailed(cause, [name])
        skin = reader.learn(image, hints)
        return Calibration(game, image, _proof(game, skin, image, hints), skin)
    except Unreadable as refusal:
        return Calibration(game, image, refusal)
    except CalibrationFailed as failure:
        seen = _marked(failure, reader, image, hints)
        return Calibration(game, image, seen, points_needed=failure.points)


def _marked(
    failure: CalibrationFailed, reader: Reader[Any], image: Pixels, hints: Hints
) -> Unreadable:
    """A failure, with the places that were found and those that were pointed at, in pixels."""
    found: list[Mark] = []
    placement = failure.found and failure.found.placement
    if failure.found and isinstance(reader, CardReader):
        found = DraftReader(reader).places_marked(failure.found, image)
    else:
        glimpse: Reading[Any] | Unreadable
        try:
            glimpse = reader.read(image)
        except Unreadable as refusal:
            glimpse = refusal
        found, placement = list(glimpse.marks), glimpse.placement
    marks = [replace(mark, box=placement.box(mark.box)) for mark in found] if placement else []
    marks += [Mark(Box(*pixel, 0, 0).grown(3), "", 0) for pixel in hints.points.values()]
    return Unreadable(str(failure), Placement(0, 0, 1, 1) if marks else None, marks)


def _proof(game: Game[Any], skin: Skin, image: Pixels, hints: Hints) -> Reading[Any]:
    try:
        return game.reader(skin).read(image)
    except Unreadable:
        # Wordle's button is often in a dialog that hides the board.
        if (
            NEW_GAME in hints.points
            and not game.has_cards
            and (place := board_by_button(skin, image))
        ):
            return Reading("", place)
        raise


def learn_from_screen(
    game: Game[Any], known: Skin | None, desktop: Desktop, hints: Hints
) -> Calibration:
    """Try each monitor until one teaches us, so that the user has time to uncover the game."""
    patient = replace(hints, ask=hints.ask and cache(hints.ask))  # no question is put twice
    deadline = desktop.now() + FIRST_SIGHT_SECONDS
    while True:
        failures = []
        for monitor in desktop.monitors():
            shot = screenshot(desktop, monitor)
            attempt = replace(learn(game, known, shot.image, patient), windows=shot.windows)
            if attempt.skin:
                return attempt
            failures.append(attempt)
        if desktop.now() > deadline:
            return max(failures, key=lambda failure: failure.result.placement is not None)
        desktop.sleep(1.0)


def keep(calibration: Calibration, profile: str | None) -> Stored:
    """Store what was learnt, or raise `CouldNot`. Either way, save a picture of what was seen."""
    game, result, seen = calibration.game.name, calibration.result, calibration.picture()
    path = profiles.path_of(game, profile)
    if isinstance(result, Unreadable):
        cause = mix_up(calibration.image, game) or f"{result}{_how_to_point(calibration)}"
        raise CouldNot(f"{cause}\nNo profile was changed. {_keep_failure(seen, path)}")
    assert calibration.skin
    picture = {} if seen is None else {path.with_suffix(".png"): images.png(seen)}
    try:
        replaced = store.save(calibration.skin, path, keep_old=True, beside=picture)
    except store.BadProfile as error:
        raise CouldNot(str(error)) from None
    return Stored(result, path, next(iter(picture), None), replaced)


def _keep_failure(seen: Pixels | None, profile: Path) -> str:
    if seen is None:
        return (
            "No picture was saved, since it would show your whole screen. To point things out, "
            "calibrate from a screenshot or in the app."
        )
    try:
        images.save(seen, path := profile.with_suffix(".failed.png"))
    except BadInput as error:
        return f"Nor was a picture saved: {error}"
    return f"What was seen: {path}"


def _how_to_point(calibration: Calibration) -> str:
    lines = [f"\n  --point {name}=X,Y  on {target_of(name)}" for name in calibration.points_needed]
    return "\nGive or correct these, as pixels of the picture:" * bool(lines) + "".join(lines)
