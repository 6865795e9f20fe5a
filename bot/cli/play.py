from typing import Annotated

from typer import Exit, Option

from bot.cli import flags, output
from bot.games import registry
from bot.games.game import Options


@flags.with_game_options
def play(
    game: flags.GameName,
    wins: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop at this many wins (100; Wordle 1).")
    ] = None,
    total: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop when the game's own WIN COUNT is N.")
    ] = None,
    have: Annotated[
        int | None,
        Option(
            min=0,
            metavar="N",
            help="WIN COUNT now, if it cannot be read. Alone, it plays on to 100.",
        ),
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the unfinished run.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the plan; touch nothing.")] = False,
    profile: flags.Profile = None,
    pace: Annotated[
        int,
        Option(
            min=0,
            max=2000,
            metavar="MS",
            help="Go slower: wait at least this long before, during and after each press.",
            show_default=False,
        ),
    ] = 0,
    *,
    options: Options,
    json: flags.Json = False,
) -> None:
    """Play the game that is on your screen. F8 pauses it, and F9 stops it."""
    from bot.cli.display import Display
    from bot.jobs.run import Settings

    rules = registry.load(game, options)
    rules.note = output.note
    settings = Settings(wins, total, have, resume, dry_run, profile, pace)
    display = Display(rules, settings, json=json)
    if display.run.earlier:
        output.note("Resuming at {} of {} wins.".format(*display.run.tally.progress))
    elif resume:
        output.note("No run to resume; starting from 0 wins.")
    if not dry_run:
        output.note(output.HOW_TO_STOP)
    result = display.play()
    if not dry_run:
        output.ring()
    raise Exit(result.status)
