"""Runs a practice game in a real window."""

import os
import sys
import time

import pygame

from bot.practice.drawing import Pixel
from bot.practice.game import PracticeGame, scaled

SDL_HINTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    # Or Windows would stretch and blur the window on a scaled display.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
}
KEY_NAMES = {"return": "enter"}


class NoDisplay(RuntimeError):
    """There is no screen to open a window on."""


def show(game: PracticeGame, *, scale: float = 1.0, at: Pixel | None = None, fps: int = 60) -> None:
    """Run `game` until its window is closed. Reports "ready" once the first frame is up."""
    if scale <= 0:
        raise ValueError(f"the scale must be above 0, not {scale}")
    try:
        _open_display()
        size = (round(game.size[0] * scale), round(game.size[1] * scale))
        window = pygame.Window(game.title, size, at or pygame.WINDOWPOS_CENTERED)
        if sys.platform == "win32":
            _bring_to_front(window)
        pygame.mouse.set_visible(not game.draws_pointer)
        _run(game, window, scale, fps)
    finally:
        pygame.display.quit()


def _open_display() -> None:
    for name, value in SDL_HINTS.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(f"cannot open a window: {error}") from error
    driver = pygame.display.get_driver()
    # Finding no screen, SDL falls back on drivers whose windows nobody can see or close.
    if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise NoDisplay("cannot open a window: there is no display")
    if driver == "x11":
        # Xvfb emulates OpenGL, at many times the cost of handing it the pixels.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _bring_to_front(window: pygame.Window) -> None:
    """Windows may refuse a new program the focus, but not a moment on top, and there it stays."""
    window.always_on_top = True
    window.focus()
    window.always_on_top = False


def _run(game: PracticeGame, window: pygame.Window, scale: float, fps: int) -> None:
    clock = pygame.time.Clock()
    _present(game.draw(time.monotonic()), window, scale)
    game.report("ready")
    while True:
        now, shown, exposed = time.monotonic(), game.revision, False
        for event in pygame.event.get():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                return
            exposed |= event.type == pygame.WINDOWEXPOSED
            _deliver(event, game, scale, now)
        image = game.draw(now)
        if exposed or game.revision != shown:
            _present(image, window, scale, None if exposed else game.canvas.repainted)
        clock.tick(fps)


def _deliver(event: pygame.Event, game: PracticeGame, scale: float, now: float) -> None:
    if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        x, y = event.pos
        game.point((x / scale, y / scale), now)
    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        game.press(now)
    elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
        game.release(now)
    elif event.type == pygame.KEYDOWN:
        name = pygame.key.name(event.key)
        game.key(KEY_NAMES.get(name, name), now)


def _present(
    image: pygame.Surface, window: pygame.Window, scale: float, part: pygame.Rect | None = None
) -> None:
    # A part smoothed on its own would not line up with its surroundings.
    if part is None or scale % 1:
        part = image.get_rect()
    if part:
        corner = (part.x * scale, part.y * scale)
        window.get_surface().blit(scaled(image.subsurface(part), scale), corner)
        window.flip()
