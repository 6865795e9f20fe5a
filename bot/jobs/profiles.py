"""What a player can do with their profiles: list, export, import and undo."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from bot.errors import CouldNot
from bot.files import home, pages
from bot.games import profiles, registry
from calibration import store
from solver.errors import BadInput
from solver.wording import in_digits
from templates.pixels import from_png


@dataclass(frozen=True)
class Listed:
    game: str
    name: str
    path: Path
    changed: float
    """In Unix seconds."""
    pictures: int = 0
    steps: int = 0
    """The pictures that it was calibrated on, and the clicks that it was shown between games."""
    error: str | None = None

    @property
    def holds(self) -> str:
        steps = in_digits(self.steps, "taught step")
        return self.error or f"{in_digits(self.pictures, 'picture')}, {steps}"


@dataclass(frozen=True)
class Done:
    words: str
    game: str
    profile: Path
    file: Path | None = None
    """The one that was exported to, or imported."""
    kept: Path | None = None
    """A copy of the profile as it was before."""


def listing(name: str | None = None) -> Iterator[Listed]:
    store.clear_drafts(home.profiles())
    for game in registry.GAMES:
        for path in store.stored(home.profiles(), game):
            if name in (None, store.name_of(path)):
                entry = Listed(game, store.name_of(path), path, path.stat().st_mtime)
                try:
                    skin = profiles.load(game, path)
                    yield replace(
                        entry, pictures=len(skin.taught_pictures), steps=len(skin.taught_steps)
                    )
                except store.BadProfile as error:
                    yield replace(entry, error=str(error))


def export(game: str, name: str | None, target: Path) -> Done:
    """Write a profile that may be given to anybody. With no name, the default one."""
    stored = store.stored(home.profiles(), game)
    path = _existing(game, profiles.path_of(game, name) if name or not stored else stored[0])
    pages.check_target(target, "the file", [path])
    if target.suffix.lower() != ".json" and target.is_file():
        raise BadInput(f"{target} exists, and is no profile; give the file another name")
    with _refusing():
        content = store.encode(store.to_share(profiles.load(game, path)))
    pages.write(target, content)
    return Done(f"Exported {path} to {target}", game, path, target)


def import_from(source: Path, name: str | None) -> Done:
    """Without a name it replaces no profile. A stranger's taught steps are never taken over."""
    try:
        skin = store.to_share(profiles.load(None, source))
        for picture in skin.taught_pictures:
            from_png(picture.png)
    except (store.CorruptProfile, ValueError) as error:
        fault = error.fault if isinstance(error, store.CorruptProfile) else error
        raise BadInput(
            f"{source} is damaged, or is no profile ({fault}); export it again. Nothing was changed"
        ) from None
    except store.BadProfile as error:
        raise BadInput(str(error)) from None
    known = profiles.editions(skin.game, name, lambda warning: None)
    if name:
        path = profiles.path_of(skin.game, name)
        for old in known:
            skin = replace(skin, taught_steps=old.taught_steps)
        if path.exists() and not (known or profiles.is_ours(path)):
            raise BadInput(f"{path} is not a profile of {skin.game}; give --profile a name")
    else:
        for old in known:
            if old.file and store.encode(store.to_share(old)) == store.encode(skin):
                return Done(f"That is stored already, as {old.file}", skin.game, old.file, source)
        path = profiles.free_path(skin.game)
    store.clear_drafts(home.profiles())
    with _refusing():
        kept = store.save(skin, path, keep_old=True)
    words = f"Imported as {path}" + f"\nThe profile as it was is kept as {kept}" * bool(kept)
    return Done(words, skin.game, path, source, kept)


def undo(game: str, name: str | None) -> Done:
    """Take back the last change of this profile, or of the one that was changed last."""
    latest = max(
        store.stored(home.profiles(), game), key=lambda p: p.stat().st_mtime_ns, default=None
    )
    path = _existing(game, profiles.path_of(game, name) if name or not latest else latest)
    store.clear_drafts(home.profiles())
    with _refusing():
        if not profiles.is_ours(path):
            profiles.load(game, path)  # it may be any file of the user's
        kept = store.undo(path)
    done = "is as it was before its last change" if path.exists() else "is taken away"
    return Done(f"{path} {done}\nWhat was undone is kept as {kept}", game, path, kept=kept)


def _existing(game: str, path: Path) -> Path:
    if not path.is_file():
        raise BadInput(f"{game} has no profile {path}; see `charlatan profile list`, or calibrate")
    return path


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except store.BadProfile as error:
        raise CouldNot(str(error)) from None
