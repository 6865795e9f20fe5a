"""Nothing that is stored is lost, and nothing in it gives a traceback."""

import json
import os
import shutil
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from bot import api
from bot.games import profiles, registry
from bot.vision.reading import Unreadable
from calibration import store
from tests.loop.stage import Stage
from tests.screenshots import saved, screenshot

STORED = Path(__file__).parents[1] / "stored"
LEFT_OUT = object()
WRONG_VALUES = [LEFT_OUT, None, -1, 0, 1e300, 10**400, float("nan"), True, "x", [], {}]


@pytest.fixture
def profile(home):
    shutil.copytree(STORED / "profiles-version-3", home / "profiles")
    return home / "profiles/molek.default.json"


@pytest.fixture
def deal(tmp_path):
    return saved("molek", tmp_path / "deal.png")


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("old", [None, b"{", b"\xff\0", b'{"version": 3}'], ids=ascii)
def test_calibrate_keeps_each_profile_that_it_replaces(charlatan, profile, deal, old):
    profile.write_bytes(old := old or profile.read_bytes())
    kept = Path(charlatan("calibrate", "molek", deal, "--json").lines[0]["replaced"])
    second = profile.read_bytes()
    said = charlatan("calibrate", "molek", deal).out
    (other,) = set(kept.parent.iterdir()) - {kept}
    assert (kept.read_bytes(), other.read_bytes()) == (old, second)
    assert str(other) in said


def test_the_library_says_where_too_but_only_if_there_was_one(deal, recwarn):
    api.calibrate("molek", deal)
    assert not recwarn
    with pytest.warns(UserWarning, match="is kept as"):
        api.calibrate("molek", deal)


def test_calibrate_refuses_a_later_version(charlatan, profile, deal, home):
    profile.write_text('{"version": 99, "glyphs": "of another kind"}')
    before = files_in(home)
    for picture in ([deal], []):
        ran = charlatan("calibrate", "molek", *picture)
        assert (ran.status, "newer Charlatan" in ran.err) == (1, True)
    with pytest.raises(store.BadProfile, match="newer Charlatan"):
        store.save(registry.load("molek").reader(None).skin, profile)
    assert files_in(home) == before


@pytest.mark.parametrize("blocked", ["molek.default.png", "replaced"])
def test_a_save_that_fails_in_any_part_changes_nothing(charlatan, profile, deal, home, blocked):
    place = profile.with_name(blocked)
    place.mkdir() if place.suffix else place.touch()
    before = files_in(home)
    ran = charlatan("calibrate", "molek", deal)
    assert (ran.status, "older profile is as it was" in ran.err) == (1, True)
    assert files_in(home) == before


def fields(node, path=()):
    """The path to every value, but to only the first of a list of things of one kind."""
    if isinstance(node, dict):
        keys = node
    elif isinstance(node, list):
        keys = range(1 if node and isinstance(node[0], list | dict) else len(node))
    else:
        keys = ()
    for key in keys:
        yield (*path, key)
        yield from fields(node[key], (*path, key))


def spoilt(document, path, value):
    copy = deepcopy(document)
    parent = reduce(getitem, path[:-1], copy)
    if value is LEFT_OUT:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return json.dumps(copy)


@pytest.mark.parametrize("game", ["molek", "wordle", "shenzhen"])
@pytest.mark.parametrize("folder", ["profiles-0.1.0", "profiles-version-3"])
def test_any_one_bad_field_is_named_or_does_no_harm(home, game, folder):
    shutil.copytree(STORED / folder, home / "profiles")
    file, rules, image = profiles.path_of(game, None), registry.load(game), screenshot(game)
    document, placement = json.loads(file.read_text()), rules.reader(None).read(image).placement
    refused = 0
    for path in fields(document):
        for value in WRONG_VALUES:
            file.write_text(spoilt(document, path, value))
            warnings = []
            if skins := profiles.editions(game, None, warnings.append):
                reader = rules.reader(skins[0])
                assert rules.player(reader).surface.area.width > 0, (path, value)
                with suppress(Unreadable):
                    reader.read_at(image, placement)
            else:
                refused += 1
                assert "calibrate" in warnings[0], (path, value)
    assert refused > len(WRONG_VALUES)


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (("colours", "ink"), LEFT_OUT, "lacks ink"),
        (("places", "cell1"), LEFT_OUT, "lacks cell1"),
        (("places", "column2", 0), 0, "columns"),
        (("places", "strip", 3), 1, "strip"),
        (("pictures", "new-game", 0), {"shape": [1, 2], "bgr": "AAAA////"}, "NEW GAME"),
        (("manner",), {"deal": None}, "manner"),
        (("game",), "wordle", "not of shenzhen"),
    ],
)
def test_read_play_and_doctor_name_the_field_and_keep_the_file(
    charlatan, profile, tmp_path, path, value, named
):
    file = profile.with_name("shenzhen.default.json")
    file.write_text(text := spoilt(json.loads(file.read_text()), path, value))
    ran = charlatan("read", saved("shenzhen", tmp_path / "shot.png"))
    assert (ran.status, named in ran.err) == (0, True)
    assert any(named in line["detail"] for line in charlatan("doctor", "--json").lines)
    stage = Stage("shenzhen")
    assert stage.play().end["wins"] == 1
    assert named in stage.warnings[0]
    assert file.read_text() == text


def test_a_glyph_of_one_flat_colour_is_passed_over(charlatan, profile, deal):
    flat = {"shape": [1, 1], "bgr": "ACVK"}
    profile.write_text(spoilt(json.loads(profile.read_text()), ("glyphs", "6", 0), flat))
    assert charlatan("read", deal).status == 0


def test_report_writes_over_no_stored_file_by_any_name(charlatan, profile, home, tmp_path):
    shutil.copytree(STORED / "runs-0.1.0", home / "runs")
    (run,) = (home / "runs").iterdir()
    other = Path(shutil.copytree(run, tmp_path / "another run"))
    os.link(run / "journal.jsonl", tmp_path / "linked.html")
    targets = [*run.iterdir(), other / "journal.jsonl", profile, tmp_path / "linked.html"]
    targets += [run / "new/../journal.jsonl", run / "0004-last.png"]
    if os.name != "nt":
        (tmp_path / "report.html").symlink_to(run / "journal.jsonl")
        targets += [tmp_path / "report.html", tmp_path]
    before = files_in(tmp_path)
    for target in targets:
        ran = charlatan("report", run, "--out", target)
        assert (ran.status, "another name" in ran.err) == (2, True), target
    assert files_in(tmp_path) == before
    for _ in range(2):
        assert charlatan("report", run, "--out", run / "page.html").status == 0


@pytest.mark.parametrize(
    "command",
    [
        *("{}", "--{}", "play --{}", "play molek {}", "play {}", "play molek --wins {}"),
        *("play molek --json={}", "play wordle --repeats {}", "report a {}", "report {}"),
        *("doctor {}", "read -{}", "calibrate molek --profile {}", "calibrate molek --point {}"),
    ],
)
def test_a_usage_error_passes_no_terminal_escape(charlatan, command):
    ran = charlatan(*command.format("\x1b]0;title\x07\x9b2J\u202e").split(" "))
    assert ran.status == 2
    assert not set("\x1b\x07\x9b\u202e") & set(ran.out + ran.err)
