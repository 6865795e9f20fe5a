"""The part of a report that steps through a recording."""

import base64
import json
from collections.abc import Callable, Iterator
from importlib import resources
from itertools import pairwise
from pathlib import Path
from string import Template
from typing import Any

from bot.engine.clip import AnyEntry, Choice, Clip, Input, Picture
from bot.files.texts import printable
from bot.runs import recording
from bot.runs.wording import clock
from solver.wording import in_digits
from templates.geometry import Placement, Point
from templates.pixels import png_size

MOST_BYTES = 60_000_000
"""Of pictures in one page. A browser takes some seconds to open as much."""


def section(run: Path, warn: Callable[[str], None]) -> str:
    steps: list[dict[str, Any]] = []
    clips, size = recording.clips(run, warn), 0
    left_out = sum(len(clip.pictures) for clip in clips.values())
    for folder, clip in reversed(clips.items()):
        try:
            found = list(_steps(clip))
        except ValueError as error:
            warn(f"{folder.name} is damaged, and is left out: {error}")
            continue
        if (size := size + sum(len(step["png"]) for step in found) * 3 // 4) > MOST_BYTES and steps:
            break
        steps, left_out = found + steps, left_out - len(found)
    if not steps:
        return (
            "<p>Nothing was recorded. That is done at an incident, and at any end but success.</p>"
        )
    more = f"{in_digits(left_out, 'earlier picture')} left out; replay --save writes them all."
    # As JSON with no "<" in it, nothing that the recording holds can end the script.
    data = json.dumps(steps).replace("<", "\\u003c")
    template = resources.files(__package__).joinpath("timeline.html").read_text("utf-8")
    return Template(template).substitute(steps=data, left_out=more * bool(left_out))


def _steps(clip: Clip) -> Iterator[dict[str, Any]]:
    """Each picture, with all that happened from then until the next."""
    entries = clip.index.entries
    starts = [number for number, entry in enumerate(entries) if isinstance(entry, Picture)]
    expected = ""
    for start, end in pairwise([*starts, len(entries)]):
        picture, later = entries[start], entries[start + 1 : end]
        assert isinstance(picture, Picture)
        png_size(png := clip.read(picture.file))
        to_pixels, inputs = Placement(*picture.region), [e for e in later if isinstance(e, Input)]
        until = entries[end].time if end < len(entries) else None
        yield {
            "name": picture.file,
            "clock": clock(picture.time),
            "size": picture.size,
            "parts": picture.parts,
            "png": base64.b64encode(png).decode(),
            "read": printable(_reading(picture)),
            "expected": printable(expected),
            "labels": [
                (printable(f"{name} {score:.0%}"), score, *box)
                for name, score, box in picture.marks
            ],
            "then": [printable(f"+{e.time - picture.time:.2f} s: {_words(e)}") for e in later],
            "marks": [(e.what, *to_pixels.point(Point(*e.at))) for e in inputs if e.at],
            "wait": until and round(until - (inputs[-1] if inputs else picture).time, 2),
        }
        expected = "" if picture.board == expected else expected
        expected = next((e.expected for e in later[::-1] if isinstance(e, Choice)), expected)


def _reading(picture: Picture) -> str:
    return (
        f"nothing: {picture.problem}"
        if picture.board is None
        else picture.board or "an empty board"
    )


def _words(entry: AnyEntry) -> str:
    match entry:
        case Choice(words=words):
            return f"chose: {words}"
        case Input(what=what):
            return what
        case Picture():
            return ""
    return entry.text
