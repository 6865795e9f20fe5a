"""What a pixel could be made of. The tests are loose: screens shift colours, and JPEG smears them.

Each takes a BGR picture and gives masks: 255 where the pixel qualifies, 0 elsewhere.
"""

import cv2
import numpy as np

from templates.matching import Pixels

# Hue (0 to 180), saturation and value, from the least to the most.
FELT = ((58, 85, 12), (93, 255, 170))
PALE = ((0, 0, 125), (180, 75, 255))
MIN_WARM_RED = 55
WARM_SLACK = 8


def felt_and_pale(image: Pixels) -> tuple[Pixels, Pixels]:
    """The table's green, and the paper of a card's face."""
    hsv = cv2.cvtColor(image, cv2.COLOR_BGR2HSV)
    felt, pale = (cv2.inRange(hsv, *np.array(bounds)) for bounds in (FELT, PALE))
    return np.asarray(felt, np.uint8), np.asarray(pale, np.uint8)


def warm(image: Pixels) -> Pixels:
    """About as red as it is green, or more: a dragon button, whether tan, lit or dark."""
    green, red = cv2.extractChannel(image, 1), cv2.extractChannel(image, 2)
    qualifies = (red >= MIN_WARM_RED) & (cv2.subtract(green, red) <= WARM_SLACK)
    return np.asarray(qualifies.view(np.uint8) * 255, np.uint8)
