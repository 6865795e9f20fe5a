"""A person who plays on the simulated desktop while the coach watches.

What they do is a generator that yields how many seconds pass before their next action.
"""

from bot.engine.events import Hint, Waiting
from bot.errors import Exit
from bot.jobs.coach import Coach
from templates.geometry import Box, Point

PATIENCE = 30
"""Simulated seconds before a test gives up on a hint."""


def grip(box):
    """Near the top of a box's middle, which is on its first card and hides no rank."""
    left, top, width, _ = box
    return Point(left + width / 2, top + width / 8)


class Person:
    def __init__(self, stage, *, drags=False, listeners=()):
        self.stage, self.drags, self.events = stage, drags, []
        self.coach = Coach(stage.rules, listeners=[self.events.append, *listeners])

    @property
    def hints(self):
        return [each for each in self.events if isinstance(each, Hint) and not each.is_repeat]

    @property
    def last(self):
        """The last thing said, be it a hint or a reason to wait."""
        return [each for each in self.events if isinstance(each, Hint | Waiting)][-1]

    def does(self, actions, watching=None):
        def go_on():
            if (seconds := next(actions, None)) is None:
                self.coach.cancel()
            else:
                self.stage.after(seconds, go_on)

        self.stage.after(0, go_on)
        end = self.coach.watch(watching or self.stage)
        assert (end.status, end.reason) == (Exit.STOPPED, "stopped on request")
        assert self.stage.inputs == []

    def next_hint(self, after=None):
        """The first new hint after so many, or after those so far."""
        count, deadline = len(self.hints) if after is None else after, self.stage.now() + PATIENCE
        while len(self.hints) <= count:
            assert self.stage.now() < deadline, self.events[-2:]
            yield 0.05
        return self.hints[count]

    def press(self, down):
        self.stage._press(down)
        yield 0.06

    def click(self, at):
        self.stage.nudge(at)
        yield 0.06
        yield from self.press(True)
        yield from self.press(False)

    def pick_up(self, box):
        self.stage.nudge(grip(box))
        yield 0.06
        yield from self.press(True)
        if not self.drags:
            yield from self.press(False)

    def put_down(self, at):
        self.stage.nudge(at)
        yield 0.06
        if not self.drags:
            yield from self.press(True)
        yield from self.press(False)

    def carry(self, take, put):
        """Make a move, and return the hint that follows it."""
        count = len(self.hints)
        if put is None:
            yield from self.click(Box(*take).centre)
        else:
            yield from self.pick_up(take)
            yield from self.put_down(Box(*put).centre)
        return (yield from self.next_hint(count))

    def follow(self, hint):
        """Do as the hints say until they name no move, and return them all."""
        hints = [hint]
        while hints[-1].move:
            hints.append((yield from self.carry(hints[-1].take, hints[-1].put)))
        return hints

    def type(self, keys):
        for key in keys:
            self.stage.game.key(key, self.stage.now())
            yield 0.1
