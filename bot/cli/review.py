"""`review`: how well a Wordle was played."""

from dataclasses import replace
from typing import Annotated, Any

from typer import Argument, Exit, Option

from bot.cli import flags, output, positions
from bot.games import registry
from bot.games.game import Advice, Options
from solver.errors import BadInput


@flags.with_game_options
def review(
    game: Annotated[str, Argument(metavar="GAME", help="Only wordle can be reviewed.")],
    guesses_made: Annotated[
        list[str] | None,
        Argument(metavar="WORD...", help="The words that you played, alone or as WORD=MARKS."),
    ] = None,
    file: positions.File = None,
    image: positions.Image = None,
    clipboard: flags.Clipboard = False,
    run: Annotated[bool, Option("--run", help="Take the last game of the latest run.")] = False,
    profile: flags.Profile = None,
    *,
    options: Options,
    json: flags.Json = False,
) -> None:
    """Grade a Wordle row by row, and say why each guess was good or bad.

    \b
    charlatan review wordle crane moist house  (the last word won)
    charlatan review wordle crane moist --answer house
    charlatan review wordle miami=BBYBB paths=YGBYB
    charlatan review wordle --file games.csv
    """
    from bot.games.wordle.game import Wordle
    from bot.games.wordle.summary import summary

    if registry.load(game).has_cards:
        raise BadInput(f"only wordle can be reviewed; try `charlatan coach {game.lower()}`")
    source = positions.Source(guesses_made, file, image, clipboard, profile)
    if run and source.named:
        raise BadInput("--run names the game to review; leave out the other one")
    if not (run or source.named):
        raise BadInput("no game given; give its words or WORD=MARKS, or --file, --image or --run")
    played = None
    if run:
        from bot.runs import rounds

        folder, played = rounds.latest(output.warn)
        output.note(f"The last game of {folder}")
        options = replace(options, hard=options.hard or played.hard)
    rules = registry.load(game, options)
    assert isinstance(rules, Wordle)
    rules.note = output.note
    boards = (
        [played.board(rules)]
        if played
        else source.boards(rules, rules.parse_played, rules.played_in)
    )
    graded: dict[int, dict[str, Any]] = {}

    def keep(number: int, advice: Advice) -> None:
        if advice.found:
            graded[number] = advice.record

    status = positions.answer_each(rules, boards, rules.review, json=json, keep=keep)
    if len(graded) > 1:  # JSON has one line for each game, and no other
        (output.note if json else output.say)("\n".join(["", *summary(graded)]))
    raise Exit(status)
