"""Where things lie: the real game's 1920 x 1080 screen, cut down to the table at (340, 100)."""

import pygame

from bot.practice.canvas import Pixel
from bot.practice.shenzhen.rules import Place

SIZE = (1310, 870)
FELT = pygame.Rect(16, 8, 1279, 802)

# A card is 120 x 230 inside a rim of one pixel, which these sizes and corners include.
CARD = (122, 232)
FIRST_SLOTS = {"column": (62, 289), "cell": (62, 25), "flower": (630, 25), "foundation": (822, 25)}
SLOT_PITCH = 152
ROW_PITCH = 31

BUTTON_WIDTH = 57
DRAGON_BUTTONS = {"r": (548, 59), "g": (548, 142), "b": (548, 225)}
WIN_COUNT = pygame.Rect(16, 827, 228, 32)
INSTRUCTIONS = pygame.Rect(812, 814, 238, 42)
NEW_GAME = pygame.Rect(1056, 814, 238, 42)
NOTICE = (655, 690)


def slot(place: Place) -> pygame.Rect:
    x, y = FIRST_SLOTS[place.kind]
    return pygame.Rect((x + SLOT_PITCH * place.slot, y), CARD)


def home(place: Place, depth: int) -> Pixel:
    x, y = slot(place).topleft
    return x, y + depth * {"column": ROW_PITCH, "foundation": -1}.get(place.kind, 0)


def drop_zone(place: Place) -> pygame.Rect:
    zone = slot(place)
    if place.kind == "column":
        zone.height = SIZE[1] - zone.top
    return zone


def dragon_button_at(point: Pixel) -> str | None:
    for suit, centre in DRAGON_BUTTONS.items():
        if pygame.Vector2(centre).distance_to(point) <= BUTTON_WIDTH / 2:
            return suit
    return None
