"""A program that follows the user docs of any release keeps working."""

import inspect
import json
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest
import typer

from bot import api, cli
from bot.desktop import system
from bot.desktop.x11 import servers
from bot.errors import Kind, Problem
from solver import molek, shenzhen, wordle

ROOT = Path(__file__).parents[2]
PROMISED = json.loads((ROOT / "tests/stored/commands.json").read_text())
"""The flags, JSON keys and exit statuses of all releases so far."""
DOCUMENTED_NAMES = """
    Advice.answer Advice.found Advice.lines Advice.record BadInput Coach.cancel Coach.watch CouldNot
    Exit.DONE Question.choices Result.folder Result.frame Result.left_running Result.reason
    Result.status Result.tally Run.cancel Run.pause Run.play Run.resume Seen.board Seen.game
    Settings.wins Unreadable events.End events.Found events.Hint.is_repeat events.Hint.put
    events.Hint.take events.Hint.verdict events.Hint.words events.Note events.Start
    events.Waiting.reason events.Win.goal events.Win.wins load_game
"""
DOCUMENTED_CALLS = [
    "read_image(image, game, *, profile)",
    "solve(game, position, **options)",
    "review(game, position, **options)",
    "calibrate(game, image, *, profile, board, new_game, colours, ask, points)",
    "play(game, *, wins, total, have, resume, dry_run, profile, pace, listeners, **options)",
    "coach(game, *, profile, listeners, **options)",
]
"""What docs/library.md has shown of `bot.api` in any release."""
MOLEK = "# # TKDV06 TKDV9 8097 876"
SHENZHEN = "rD,bD r9,g8,rD g9,b8,bD b9,r8,rD rD,bD bD - - / - - # / r7 g7 b7"
EXAPUNKS = "# # # S,S,S r10,b9,r8,b7,r6 r10,b9,r8,b7,r6 b10,r9,b8,r7,b6 b10,r9,b8,r7,b6 - / S"
COMMANDS = {
    "solve molek": ["solve", "molek", MOLEK],
    "solve shenzhen": ["solve", "shenzhen", SHENZHEN],
    "solve exapunks": ["solve", "exapunks", EXAPUNKS],
    "review wordle": ["review", "wordle", "admit=GGGGB"],
    "solve wordle": ["solve", "wordle", "admit=GGGGB"],
    "solve, no word": ["solve", "wordle", "crane=GGGGY"],
    "solve, refused": ["solve", "molek", "66"],
    "bench molek": ["bench", "molek", "--count", "1", "--no-cheat"],
    "bench wordle": ["bench", "wordle", "--count", "1"],
    "demo": ["demo", "wordle", "--wins", "1", "--seed", "1"],
    "report": ["report"],
    "read": ["read", "{home}/demo-wordle.png", "--annotate", "{home}"],
    "read, refused": ["read", "{home}/absent.png"],
    "calibrate": ["calibrate", "wordle", "{home}/demo-wordle.png"],
    "doctor": ["doctor"],
}
"""In an order in which each finds the files that it needs."""


def flags():
    """For each command, its options and whether each takes a value."""
    return {
        name: sorted(
            f"{option}{'' if parameter.is_flag else ' VALUE'}"
            for parameter in command.params
            for option in parameter.opts
            if option.startswith("-")
        )
        for name, command in typer.main.get_command(cli.app).commands.items()
    }


def json_keys(run, home):
    """For each command, its exit status and its keys. An event's keys follow its name."""
    found = {}
    for name, arguments in COMMANDS.items():
        status, lines = run([*(each.format(home=home) for each in arguments), "--json"])
        keys = {f"{line.get('event', '')} {key}".strip() for line in lines for key in line}
        keys |= {f"moves {key}" for line in lines for move in _moves(line) for key in move}
        found[name] = [f"exit status {status}", *sorted(keys)]
    return found


def _moves(line):
    return line["moves"] if isinstance(line.get("moves"), list) else []


def missing(promised, present):
    lacks = {name: set(items) - set(present.get(name, ())) for name, items in promised.items()}
    return {name: items for name, items in lacks.items() if items or name not in present}


def test_every_command_and_flag_remains():
    assert missing(PROMISED["flags"], flags()) == {}


def test_every_json_key_and_exit_status_remains(charlatan, monkeypatch, home):
    monkeypatch.setattr(
        system, "display_obstacle", lambda: Problem(Kind.FAILED, "there is no display")
    )
    monkeypatch.setattr(servers, "installed", lambda: False)

    def run(arguments):
        ran = charlatan(*arguments)
        return ran.status, ran.lines

    assert missing(PROMISED["json"], json_keys(run, home)) == {}


def has(dotted):
    owner, _, name = f"bot.api.{dotted}".rpartition(".")
    owner = resolve_name(owner)
    return hasattr(owner, name) or name in getattr(owner, "__annotations__", ())


def test_every_documented_name_remains():
    shown = re.findall(r"\bapi\.([\w.]*\w)", (ROOT / "docs/library.md").read_text("utf-8"))
    assert [name for name in (*DOCUMENTED_NAMES.split(), *shown) if not has(name)] == []
    assert not has("Advice.undocumented")


@pytest.mark.parametrize("call", DOCUMENTED_CALLS)
def test_every_documented_call_is_still_taken(call):
    name, *parameters = re.findall(r"[\w*]+", call)
    split = next(n for n, each in enumerate(parameters) if each.startswith("*"))
    keywords = [each.replace("**options", "hard") for each in parameters[split:] if each != "*"]
    bound = inspect.signature(getattr(api, name)).bind(
        *parameters[:split], **dict.fromkeys(keywords)
    )
    assert [*bound.arguments][:split] == parameters[:split]


def test_solve_takes_its_old_keywords(tmp_path):
    (words := tmp_path / "words.txt").write_text("happy")
    advice = api.solve("wordle", no_cheat=False, hard=True, answers=str(words), guesses=words)
    assert advice.record["guess"] == "happy"
    assert api.solve("molek", position=MOLEK, no_cheat=True, answers=None).found


def test_results_keep_their_attributes_and_drawings():
    for game, text in ((molek, MOLEK), (shenzhen, SHENZHEN)):
        solution = game.solve(game.parse(text))
        assert (solution.status, bool(solution.moves), solution.examined > 0) == ("solved", 1, 1)
    assert molek.parse(MOLEK).draw().startswith("#   #   T   T   8   8\n        K   K")
    assert shenzhen.parse(SHENZHEN).draw().startswith("-   -   #       FL  r7  g7  b7\n\n")
    assert wordle.Board((wordle.Clue("crane", "BYBBG"),)) == wordle.parse("crane=BYBBG")
