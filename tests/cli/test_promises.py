"""A program written against any release keeps working."""

import json
from pathlib import Path

import pytest

from bot import api
from bot.desktop import system
from bot.desktop.x11 import xvfb
from bot.errors import Kind, Problem
from solver import molek, shenzhen, wordle
from tests import interface


@pytest.fixture(params=["0.1.0", "0.2.0", "0.3.0"])
def promised(request):
    return json.loads(
        (Path(__file__).parents[1] / f"stored/interface-{request.param}.json").read_text()
    )


def missing(promised, present):
    lacks = {name: set(items) - set(present.get(name, ())) for name, items in promised.items()}
    return {name: items for name, items in lacks.items() if items or name not in present}


def test_every_command_and_flag_remains(promised):
    assert missing(promised["flags"], interface.flags()) == {}


def test_every_json_key_and_exit_status_remains(charlatan, monkeypatch, home, promised):
    monkeypatch.setattr(
        system, "display_obstacle", lambda: Problem(Kind.FAILED, "there is no display")
    )
    monkeypatch.setattr(xvfb, "installed", lambda: False)

    def run(arguments):
        ran = charlatan(*arguments)
        return ran.status, ran.lines

    assert missing(promised["json"], interface.json_keys(run, home)) == {}


def takes_the_same_calls(old, new):
    """Positional parameters keep their places, keywords remain, and any new one is optional."""
    positional = [each for each in old if not each.startswith("*")]
    added = [each for each in new if each not in (*old, "self")]
    return (
        new[: len(positional)] == positional
        and (set(old) <= set(new) or any(each.startswith("**") for each in new))
        and all(each.endswith("=") or each.startswith("**") for each in added)
    )


def test_every_library_name_remains_and_takes_the_same_calls(promised):
    present = interface.library()
    broken = [
        name
        for name, parameters in promised["library"].items()
        if name not in present or not takes_the_same_calls(parameters, present[name])
    ]
    assert broken == []


@pytest.mark.parametrize("new", [["b", "a", "*c="], ["a", "b"], ["a", "b", "d", "*c="]])
def test_a_changed_signature_would_be_noticed(new):
    assert not takes_the_same_calls(["a", "b", "*c="], new)


def test_solve_takes_its_old_keywords(tmp_path):
    (words := tmp_path / "words.txt").write_text("happy")
    advice = api.solve("wordle", no_cheat=False, hard=True, answers=str(words), guesses=words)
    assert advice.record["guess"] == "happy"
    assert api.solve("molek", position=interface.MOLEK, no_cheat=True, answers=None).found


def test_results_keep_their_attributes_and_drawings():
    for game, text in ((molek, interface.MOLEK), (shenzhen, interface.SHENZHEN)):
        solution = game.solve(game.parse(text))
        assert (solution.status, bool(solution.moves), solution.examined > 0) == ("solved", 1, 1)
    assert molek.parse(interface.MOLEK).draw().startswith("#   #   T   T   8   8\n        K   K")
    assert (
        shenzhen.parse(interface.SHENZHEN).draw().startswith("-   -   #       FL  r7  g7  b7\n\n")
    )
    assert wordle.Board((wordle.Clue("crane", "BYBBG"),)) == wordle.parse("crane=BYBBG")
