"""`profile list`, `export`, `import` and `undo`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from bot.cli import flags, output
from bot.games import registry

if TYPE_CHECKING:
    from bot.jobs.profiles import Done

commands = Typer(
    no_args_is_help=True, rich_markup_mode=None, help="List, share and undo your calibrations."
)
File = Annotated[Path, Argument(metavar="FILE")]


@commands.command("list")
def list_all(profile: flags.Profile = None, json: flags.Json = False) -> None:
    """One line for each stored profile."""
    from bot.jobs.profiles import listing
    from bot.runs.wording import date

    entries = list(listing(profile))
    for each in entries:
        if json:
            output.record(asdict(each) | {"path": str(each.path)})
        else:
            output.say(f"{each.game:9} {each.name:16} {date(each.changed)}  {each.holds}")
    if not entries:
        output.note("There is no such profile yet. `charlatan calibrate` makes one.")


@commands.command()
def export(
    game: flags.GameName, file: File, profile: flags.Profile = None, json: flags.Json = False
) -> None:
    """Write a profile to a file, without the screens that you taught it."""
    from bot.jobs import profiles

    _tell(profiles.export(registry.load(game).name, profile, file), json)


@commands.command("import")
def import_from(file: File, profile: flags.Profile = None, json: flags.Json = False) -> None:
    """Store an exported profile beside your own, or with --profile under that name."""
    from bot.jobs import profiles

    _tell(profiles.import_from(file, profile), json)


@commands.command()
def undo(game: flags.GameName, profile: flags.Profile = None, json: flags.Json = False) -> None:
    """Take back the last calibration, import or run that changed a profile."""
    from bot.jobs import profiles

    _tell(profiles.undo(registry.load(game).name, profile), json)


def _tell(done: "Done", json: bool) -> None:
    from calibration.store import name_of

    files = {"path": done.profile, "file": done.file, "kept": done.kept}
    paths = {key: path and str(path) for key, path in files.items()}
    line = {"game": done.game, "name": name_of(done.profile)} | paths
    output.record(line) if json else output.say(done.words)
