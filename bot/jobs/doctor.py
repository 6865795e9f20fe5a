"""Everything that could stop a run, examined, as data for any front end to show."""

import os
from collections.abc import Iterator

from bot.desktop.checks import Finding, Health, examine_desktop
from bot.files import home
from bot.games import profiles, registry
from calibration import disk, store

__all__ = ["Finding", "Health", "examine"]


def examine(*, move_pointer: bool = True) -> Iterator[Finding]:
    """Moves the pointer for a moment, if it may, and presses nothing.

    Example:
        cures = [finding.cure for finding in examine() if finding.health is Health.FAILED]
    """
    yield from examine_desktop(move_pointer=move_pointer)
    yield _folder()
    yield from _profiles()


def _folder() -> Finding:
    probe = home.home() / f".probe-{os.getpid()}"
    try:
        probe.parent.mkdir(parents=True, exist_ok=True)
        try:
            probe.write_bytes(bytes(100_000))
        finally:
            disk.patiently(lambda: probe.unlink(missing_ok=True))
    except OSError as error:
        return Finding(
            "folder", Health.FAILED, f"{home.home()}: {error.strerror}", disk.cure(error)
        )
    return Finding("folder", Health.OK, f"{home.home()} can be written to")


def _profiles() -> Iterator[Finding]:
    paths = sorted(home.profiles().glob("*.json"))
    if not paths:
        yield Finding("profiles", Health.OK, "none; the shipped templates are used")
    for path in paths:
        try:
            game = path.name.partition(".")[0]
            profiles.load(game, path) if game in registry.GAMES else store.load(path)
            yield Finding("profile", Health.OK, f"{path.name} opens")
        except store.BadProfile as error:
            yield Finding.failure("profile", error)
