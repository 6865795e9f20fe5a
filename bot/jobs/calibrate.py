"""Calibration for both front ends: learn from a picture, prove what was learnt, and store it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from bot.desktop.protocol import Desktop
from bot.engine.game_picture import VisiblePart, screenshot
from bot.engine.limits import FIRST_SIGHT_SECONDS
from bot.errors import CouldNot
from bot.files import home, images
from bot.games import profiles
from bot.games.game import Game
from bot.games.recognise import mix_up
from bot.vision.annotate import annotated
from bot.vision.buttons import board_by_button, shows_button
from bot.vision.cards.learning import DraftReader
from bot.vision.cards.reader import CardReader
from bot.vision.reading import Located, Mark, Reader, Reading, Unreadable
from calibration import disk, store, taught
from calibration.hints import RANK_FIRST, Hints, point_names, target_of
from calibration.skin import NEW_GAME, CalibrationFailed, Skin, TaughtPicture
from solver.errors import BadInput
from templates.geometry import Box, Placement, bounds, crop
from templates.pixels import Pixels, from_png

PLAY_CORRECTS = "Play will put that right if it is wrong."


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
    points_given: tuple[str, ...] = ()

    def picture(self) -> Pixels | None:
        """What was seen, annotated. Of the screen, only the window with the game may be shown."""
        image, result, placement = self.image, self.result, self.result.placement
        if self.windows is None:
            return annotated(image, result, self.places)
        if not (placement and (window := self.window)):
            return None
        image = window.alone(image)
        # After a failure the user points at pixels of the picture, so they must keep their places.
        if isinstance(result, Reading):
            box = window.box.within(bounds(image))
            image = crop(image, box)
            result = replace(result, placement=placement.moved(-box.left, -box.top))
        return annotated(image, result, self.places)

    @property
    def window(self) -> VisiblePart | None:
        """The one with the game, in a picture of the screen."""
        marks, placement = [*self.result.marks, *self.places], self.result.placement
        points = [placement.point(mark.box.centre) for mark in marks] if placement else []
        window = max(self.windows or (), key=lambda w: sum(map(w.shows, points)), default=None)
        return window if window and any(map(window.shows, points)) else None

    @property
    def remarks(self) -> list[str]:
        """What to say of a success: what was only guessed, and how the ranks are named."""
        if not (self.skin and isinstance(reader := self.game.reader(self.skin), CardReader)):
            return []
        table, guesses, remarks = reader.table, self.skin.guesses, []
        if guesses & table.buttons.keys():
            remarks.append(f"Guessed: which button collects which dragons. {PLAY_CORRECTS}")
        if guesses & table.lookalikes.keys():
            remarks.append(
                f"Guessed: which slots are cells, and which foundations. {PLAY_CORRECTS}"
            )
        if unlike := [f"{own} as {name}" for name, own in reader.spelling.items() if own != name]:
            remarks.append(f"The notation writes this table's {', '.join(unlike)}.")
        return remarks

    @property
    def places(self) -> list[Mark]:
        """The slots and buttons of the new skin, by name, which a reading does not show."""
        places = self.skin.places if self.skin else {}
        is_known = bool(self.skin and NEW_GAME in self.skin.pictures)
        names = [n for n in points_of(self.game) if n in places and (n != NEW_GAME or is_known)]
        # The top of a slot is left to the name of the card in it.
        boxes = [
            b.part(0, 0.3 * (b.height > 1.2 * b.width), 1, 1)
            for b in map(places.__getitem__, names)
        ]
        guesses = self.skin.guesses if self.skin else ()
        return [
            Mark(box, name, 0.5, f"{name}?") if name in guesses else Mark(box, name, 1)
            for name, box in zip(names, boxes, strict=True)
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
    """Where the profile has been kept as it was before."""
    is_added: bool
    """Whether the picture was added to a stored edition."""
    moved: Path | None
    """Where another edition has gone, if it had the name that was asked for."""

    @property
    def notice(self) -> str:
        if self.moved:
            return f"The other edition that had this name is now {store.name_of(self.moved)!r}."
        return f"The profile as it was before is kept as {self.replaced}" if self.replaced else ""


def check(game: Game[Any], profile: str | None, hints: Hints) -> None:
    """Refuse a hint that this game has no use for, and a profile that may not be replaced."""
    if hints.colours and game.has_cards:
        raise BadInput(
            f"--right, --elsewhere and --absent do not apply to {game.name}; leave them out"
        )
    if unknown := sorted(hints.points.keys() - set(names := points_of(game))):
        raise BadInput(f"{game.name} has no point {unknown[0]!r}; use {', '.join(names)}")
    path = profiles.path_of(game.name, profile)
    try:
        store.refuse_if_later(path)
        if path.exists() and not profiles.is_ours(path):
            profiles.load(game.name, path)  # it may be any file of the user's
    except store.BadProfile as error:
        raise CouldNot(str(error)) from None


def points_of(game: Game[Any]) -> tuple[str, ...]:
    reader = game.reader(None)
    return point_names(reader.table if isinstance(reader, CardReader) else None)


def learn(game: Game[Any], profile: str | None, image: Pixels, hints: Hints) -> Calibration:
    """Learn from one picture, and store nothing yet.

    It adds to the named profile, or to whichever stored edition the picture shows.

    Example:
        keep(learn(registry.load("molek"), None, screenshot, Hints()), profile=None)
    """
    check(game, profile, hints)
    reader = profiles.reader_for(game, profile)  # a corrupt profile is kept on saving
    try:
        for name, pixel in hints.points.items():
            if not bounds(image).contains(pixel):
                size = "{} x {}".format(*bounds(image)[2:])
                cause = f"{pixel.x:.0f},{pixel.y:.0f} lies outside the picture, which is {size}"
                raise CalibrationFailed(cause, [name])
        skin = reader.learn(image, replace(hints, names_profile=bool(profile)))
        reading = _proof(game, skin, image, hints)
        for old in (each for each in reader.skins if skin.file and each.file == skin.file):
            _check_taught(game, old, skin, image)
        return Calibration(game, image, reading, skin)
    except Unreadable as refusal:
        return Calibration(game, image, refusal)
    except CalibrationFailed as failure:
        seen = _marked(failure, reader, image, hints)
        return Calibration(game, image, seen, None, failure.points, None, tuple(hints.points))


def _check_taught(game: Game[Any], old: Skin, new: Skin, image: Pixels) -> None:
    """Raise `CalibrationFailed` if a picture that the old skin read as taught no longer is."""
    before, after, digest = game.reader(old), game.reader(new), taught.digest(image)
    for number, picture in enumerate(old.taught_pictures, 1):
        now = picture.board if picture.digest == digest else reread(after, picture)
        if now != picture.board and reread(before, picture) == picture.board:
            outcome = "no longer be read" if now is None else f"be read as {now}"
            raise CalibrationFailed(
                f"with what this picture teaches, picture {number} of the profile, which was "
                f"taught as {picture.board}, would {outcome}. Check what you gave. If the earlier "
                "picture was wrong, calibrate on that again, or undo it. If this is another "
                "edition, give it a profile name of its own"
            )


def reread(reader: Reader[Any], picture: TaughtPicture) -> str | None:
    """As this edition reads it, and not as the shipped one does."""
    with suppress(ValueError):
        image = from_png(picture.png)
        for edition, at in chain(reader.locate(image), [Located(reader, picture.placement)]):
            with suppress(Unreadable):
                if edition.skin is reader.skin:
                    return str(edition.read_at(image, at).position)
    return None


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
    game: Game[Any], profile: str | None, desktop: Desktop, hints: Hints
) -> Calibration:
    """Try each monitor until one teaches us, so that the user has time to uncover the game."""
    patient = replace(hints, ask=hints.ask and cache(hints.ask))  # no question is put twice
    deadline = desktop.now() + FIRST_SIGHT_SECONDS
    while True:
        failures = []
        for monitor in desktop.monitors():
            shot = screenshot(desktop, monitor)
            attempt = replace(learn(game, profile, shot.image, patient), windows=shot.windows)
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
        raise CouldNot(f"{cause}\nNo profile was changed. {_keep_failure(seen, game, path)}")
    skin, moved = _with_its_picture(calibration, result), None
    if skin.file:
        path = skin.file
    elif profiles.editions(game, profile or store.DEFAULT_NAME, lambda warning: None):
        # The name belongs to another edition, which must not be lost.
        path, moved = (
            (path, profiles.free_path(game)) if profile else (profiles.free_path(game), None)
        )
    picture = None if seen is None else _picture_path(game, path, ".png")
    try:
        beside = {moved: disk.patiently(path.read_bytes)} if moved else {}
        beside |= {picture: images.png(seen)} if picture and seen is not None else {}
        store.clear_drafts(home.profiles())
        replaced = store.save(skin, path, keep_old=True, beside=beside)
    except store.BadProfile as error:
        raise CouldNot(str(error)) from None
    return Stored(result, path, picture, replaced, skin.file is not None, moved)


def _with_its_picture(calibration: Calibration, reading: Reading[Any]) -> Skin:
    skin, image, window = calibration.skin, calibration.image, calibration.window
    assert skin
    parts = calibration.game.reader(reading.skin).own_parts(image, reading)
    if not parts or not (window or calibration.windows is None):
        return skin
    image = window.alone(image) if window else image
    return taught.with_picture(skin, image, reading.placement, parts, str(reading.position))


def _picture_path(game: str, profile: Path, suffix: str) -> Path:
    """Beside a stored profile, but never over a user's own screenshot beside their own file."""
    stem = profile.stem if profiles.is_ours(profile) else f"{game}.seen"
    return home.profiles() / f"{stem}{suffix}"


def _keep_failure(seen: Pixels | None, game: str, profile: Path) -> str:
    if seen is None:
        return (
            "No picture was saved, since it would show your whole screen. To point things out, "
            "calibrate from a screenshot or in the app."
        )
    try:
        images.save(seen, path := _picture_path(game, profile, ".failed.png"))
    except BadInput as error:
        return f"Nor was a picture saved: {error}"
    return f"What was seen: {path}"


def _how_to_point(calibration: Calibration) -> str:
    """A point that has been given is never asked for again."""
    needed = [name for name in calibration.points_needed if name not in calibration.points_given]
    lines = [f"\n  --point {name}=X,Y  on {target_of(name)}" for name in needed]
    return "\nIt may help to add these, as pixels of the picture:" * bool(lines) + "".join(lines)
