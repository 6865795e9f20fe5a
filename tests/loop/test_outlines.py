"""The app's outlines, drawn on each stand-in, change nothing that the coach reads."""

import pytest
from PIL import ImageColor

from bot.app import outlines
from bot.engine.events import Hint, Waiting
from templates.geometry import bounds, crop
from tests.loop.person import Person
from tests.loop.stand_ins import WINDOWS, stand_in


class Outlined:
    """A stage whose captures show the bars of the latest hint, as the app's windows would."""

    def __init__(self, stage):
        self._stage, self.bars, self.times_seen = stage, [], 0

    def __getattr__(self, name):
        return getattr(self._stage, name)

    def grab(self, box):
        image = self._stage.grab(box).copy()
        for bar, colour in self.bars:
            part = crop(image, bar.moved(-box.left, -box.top).within(bounds(image)))
            part[:] = ImageColor.getrgb(colour)
            self.times_seen += bool(part.size)
        return image


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("name", WINDOWS)
def test_a_whole_game_is_coached_under_the_outlines(name):
    stage = stand_in(name, scale=1.33 if name == "molek" else 0.75)
    screen = Outlined(stage)
    eraser = outlines.Eraser(screen)

    def draw(event):
        if isinstance(event, Hint):
            screen.bars = outlines.bars(event)
            eraser.expect([box for box, _ in screen.bars])

    person = Person(stage, drags=name != "molek", listeners=[draw])

    def actions():
        yield from person.follow((yield from person.next_hint()))

    person.does(actions(), watching=eraser)
    counts = [hint.moves_left for hint in person.hints]
    assert counts == [*range(len(counts))][::-1]
    assert screen.times_seen > len(counts)
    assert not any(isinstance(event, Waiting) for event in person.events)
