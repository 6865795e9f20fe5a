"""Record docs/demo.gif: the bot wins each practice game once, on the simulated screen.

python scripts/record_demo.py
"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from bot.desktop.offscreen import OffscreenDesktop
from bot.games import registry
from bot.jobs.run import Run, Settings
from bot.practice.game import PracticeGame, Setup, picture, report_nothing
from templates.geometry import Box, Point
from templates.pixels import Pixels

TARGET = Path(__file__).parents[1] / "docs" / "demo.gif"
SIZE = (640, 360)
FRAME_SECONDS = 0.1
FRAMES_AT_THE_END = 10
ARROW = ((0, 0), (0, 26), (7, 19), (18, 18))


class FilmedDesktop(OffscreenDesktop):
    def __init__(self, game: PracticeGame) -> None:
        super().__init__(game)
        self.frames: list[Image.Image] = []

    def grab(self, box: Box) -> Pixels:
        self._film_if_due()
        return super().grab(box)

    def sleep(self, seconds: float) -> None:
        super().sleep(seconds)
        self._film_if_due()

    def _film_if_due(self) -> None:
        if self.now() < len(self.frames) * FRAME_SECONDS:
            return
        frame = Image.fromarray(picture(self.game, self.now(), 1.0)[..., ::-1])
        tip = Point(self.pointer().x - self.at.x, self.pointer().y - self.at.y)
        ImageDraw.Draw(frame).polygon([(tip.x + x, tip.y + y) for x, y in ARROW], "gold", "black")
        self.frames.append(ImageOps.pad(frame, SIZE, color=frame.getpixel((0, 0))))


def film(name: str) -> list[Image.Image]:
    rules = registry.load(name).for_practice()
    desktop = FilmedDesktop(rules.practice(Setup(seed=3), report_nothing))
    Run(rules, Settings(wins=1, practice=True)).play(desktop)
    for _ in range(FRAMES_AT_THE_END):
        desktop.sleep(FRAME_SECONDS)
    # One palette for a whole game, so that what does not move is stored once.
    palette = desktop.frames[len(desktop.frames) // 2].quantize(64, Image.Quantize.FASTOCTREE)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in desktop.frames]


if __name__ == "__main__":
    first, *rest = (frame for name in registry.GAMES for frame in film(name))
    first.save(TARGET, save_all=True, append_images=rest, duration=FRAME_SECONDS * 1000, loop=0)
