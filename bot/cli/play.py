from typing import Annotated

from typer import Exit, Option

from bot.cli import flags, output
from bot.games import registry
from bot.games.game import Options


def play(
    game: flags.Game,
    wins: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop at this many wins (100; Wordle 1).")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on from the last run's count.")] = False,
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
    no_cheat: flags.NoCheat = False,
    hard: flags.Hard = False,
    answers: flags.Answers = None,
    guesses: flags.Guesses = None,
    next_keys: Annotated[
        str | None,
        Option("--next", metavar="KEYS", help="wordle: what starts a round: enter, or f5,escape."),
    ] = None,
    length: flags.Length = None,
    rows: flags.Rows = None,
    repeats: flags.Repeats = None,
    json: flags.Json = False,
) -> None:
    """Play the game that is on your screen. Ctrl-C or the pointer in a corner stops it."""
    from bot.cli.run import Run
    from bot.desktop.real import RealDesktop
    from bot.engine.events import Tally
    from bot.games import profiles
    from bot.runs import journal

    rules = registry.load(
        game,
        Options(
            no_cheat, hard, answers, guesses, next_keys, length=length, rows=rows, repeats=repeats
        ),
    )
    reader = profiles.readers(rules.name, profile, output.warn)[rules.name]
    folder = journal.resumable(rules.name) if resume else None
    tally = Tally.of(journal.events(folder)) if folder else Tally()
    goal = wins or tally.goal or rules.usual_goal
    if resume:
        output.note(
            f"Resuming at {tally.wins} of {goal} wins."
            if folder
            else "No run to resume; starting from 0 wins."
        )
    if tally.wins >= goal:
        reason = "that goal is already reached; raise --wins, or leave out --resume"
        end = {"event": "end", "wins": tally.wins, "reason": reason, "status": 0}
        output.record(end) if json else output.say(f"DONE: {reason}")
        return
    run = Run(
        rules,
        reader,
        goal,
        json=json,
        dry=dry_run,
        beat=pace / 1000,
        profile=profile,
        resumes=journal.Journal(folder, output.warn) if folder and not dry_run else None,
        tally=tally,
    )
    with RealDesktop() as desktop:
        output.note(output.HOW_TO_STOP)
        raise Exit(run.play(desktop))
