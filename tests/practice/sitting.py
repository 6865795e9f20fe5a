"""Someone at a practice game, on a simulated clock."""

from bot.practice.game import Setup, picture


class Sitting:
    def __init__(self, kind, **setup):
        self.events = []
        self.now = 0.0
        self.game = kind(
            Setup(**setup), lambda event, **fields: self.events.append((event, fields))
        )
        self.game.draw(self.now)

    def wait(self, seconds=10.0):
        self.now += seconds
        self.game.draw(self.now)

    def look(self, scale=1.0):
        return picture(self.game, self.now, scale)

    def drag(self, start, end, hold=0.05):
        self.game.point(start, self.now)
        self.game.press(self.now)
        self.now += hold
        self.game.point(end, self.now)
        self.game.release(self.now)

    def click(self, at, hold=0.05):
        self.drag(at, at, hold)

    def type(self, *keys):
        for key in keys:
            self.game.key(key, self.now)

    def reported(self, name):
        return [fields for event, fields in self.events if event == name]
