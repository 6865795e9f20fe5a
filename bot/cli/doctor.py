from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

from typer import Exit

from bot import errors
from bot.cli import flags, output
from bot.files import home

if TYPE_CHECKING:
    from bot.desktop.checks import Finding

STYLES = {"ok": "green", "warning": "yellow", "failed": "bold red"}


def doctor(json: flags.Json = False) -> None:
    """Check this desktop, and say how to mend what is wrong."""
    status = errors.Exit.DONE
    for finding in (*_desktop(), *_storage()):
        if json:
            output.record(asdict(finding))
        else:
            cure = f"\n{'':21}To mend: {finding.cure}" if finding.cure else ""
            line = f"{finding.health:8} {finding.check:11} {finding.detail}{cure}"
            output.say(line, STYLES[finding.health])
        if finding.health == "failed":
            status = errors.Exit.COULD_NOT
    raise Exit(status)


def _desktop() -> Iterator[Finding]:
    from bot.desktop import checks
    from bot.desktop.real import RealDesktop

    yield (session := checks.session())
    if session.health is checks.Health.FAILED:
        return
    try:
        with RealDesktop() as desktop:
            yield from checks.permissions()
            yield from checks.screens(desktop)
    except errors.CouldNot as error:
        cure = "run this on the desktop that shows the game, as the user who is logged in"
        yield checks.Finding("display", checks.Health.FAILED, str(error).partition("; ")[0], cure)
    yield checks.wakefulness()


def _storage() -> Iterator[Finding]:
    import tempfile

    from bot.desktop.checks import Finding, Health
    from calibration import store

    try:
        home.home().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home.home(), buffering=0) as file:
            file.write(bytes(100_000))
        yield Finding("folder", Health.OK, f"{home.home()} can be written to")
    except OSError as error:
        cure = "free some space, or point CHARLATAN_HOME at a folder you can write to"
        yield Finding("folder", Health.FAILED, f"{home.home()}: {error.strerror}", cure)
    paths = sorted(home.profiles().glob("*.json"))
    if not paths:
        yield Finding("profiles", Health.OK, "none; the shipped templates are used")
    for path in paths:
        try:
            store.load(path)
            yield Finding("profile", Health.OK, f"{path.name} opens")
        except store.BadProfile as error:
            yield Finding("profile", Health.FAILED, *str(error).rsplit("; ", 1))
