"""Runs a stand-in in full screen. SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS decides whether it minimises."""

import os
import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    pygame.NOFRAME = pygame.FULLSCREEN
    del sys.argv[0]
    sys.path[0] = str(Path(sys.argv[0]).parent)
    runpy.run_path(sys.argv[0], run_name="__main__")
