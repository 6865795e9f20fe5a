"""Render the sheets of letters and digits in templates/ from openly licensed fonts.

    python scripts/make_letter_templates.py [FOLDER...]

The folders (by default /usr/share/fonts) must hold the files of the packages below, which are
Debian's except for those of @fontsource, which are npm's.
"""

import sys
from pathlib import Path
from string import ascii_letters, ascii_lowercase, digits

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from templates import letters
from templates.pixels import Pixels

FONTS = {
    "@fontsource/libre-franklin": [
        "libre-franklin-latin-600-normal.woff",
        "libre-franklin-latin-800-normal.woff",
    ],
    "fonts-cabin": ["Cabin-Bold.otf"],
    "fonts-clear-sans": ["ClearSans-Bold.ttf", "ClearSans-Regular.ttf"],
    "fonts-comic-neue": ["ComicNeue-Bold.otf"],
    "fonts-courier-prime": ["Courier Prime Bold.otf"],
    "fonts-dejavu-core": [
        "DejaVuSans-Bold.ttf",
        "DejaVuSans.ttf",
        "DejaVuSansMono-Bold.ttf",
        "DejaVuSansMono.ttf",
        "DejaVuSerif-Bold.ttf",
        "DejaVuSerif.ttf",
    ],
    "fonts-firacode": ["FiraCode-SemiBold.ttf"],
    "fonts-inter": ["Inter-Black.otf", "Inter-SemiBold.otf"],
    "fonts-league-spartan": ["LeagueSpartan-Bold.otf", "LeagueSpartan-Regular.otf"],
    "fonts-liberation": [
        "LiberationMono-Bold.ttf",
        "LiberationMono-Regular.ttf",
        "LiberationSans-Bold.ttf",
        "LiberationSans-Regular.ttf",
        "LiberationSerif-Bold.ttf",
        "LiberationSerif-Regular.ttf",
    ],
    "fonts-linuxlibertine": ["LinLibertine_RB.otf"],
    "fonts-oldstandard": ["OldStandard-Bold.ttf"],
    "fonts-open-sans": ["OpenSans-Bold.ttf", "OpenSans-CondBold.ttf", "OpenSans-ExtraBold.ttf"],
    "fonts-roboto-slab": ["RobotoSlab-Bold.otf", "RobotoSlab-Regular.otf"],
    "fonts-roboto-unhinted": ["Roboto-Bold.ttf", "Roboto-Regular.ttf"],
    "fonts-sil-andika": ["Andika-Bold.ttf"],
    "fonts-vollkorn": ["Vollkorn-Bold.ttf"],
}
PLAIN = ("dejavu-core", "firacode", "liberation", "open-sans", "roboto-unhinted")
PIXELLED = ("dotgothic16", "micro-5", "press-start-2p", "silkscreen", "tiny5", "vt323")
PLAIN_FONTS = {f"fonts-{name}": FONTS[f"fonts-{name}"] for name in PLAIN}
DIGIT_FONTS = {
    **PLAIN_FONTS,
    **{f"@fontsource/{name}": [f"{name}-latin-400-normal.woff"] for name in PIXELLED},
    "fonts-spleen": ["spleen-6x12.otf", "spleen-8x16.otf"],
    "@fontsource/archivo-black": ["archivo-black-latin-400-normal.woff"],
}
CAPTION_FONTS = {
    **{f"fonts-{name}": FONTS[f"fonts-{name}"] for name in ("dejavu-core", "league-spartan")},
    **{f"fonts-{name}": FONTS[f"fonts-{name}"] for name in ("liberation", "roboto-slab")},
    "fonts-roboto-unhinted": FONTS["fonts-roboto-unhinted"],
}
IN_NO_FONT = "\U0010fffd"
FONT_SIZE = 96
GREY_STEP = 17  # Sixteen greys match as well as 256, in a third of the bytes.


def render(letter: str, font: Path) -> Pixels:
    canvas = Image.new("L", (2 * FONT_SIZE, 2 * FONT_SIZE))
    typeface = ImageFont.truetype(font, FONT_SIZE)
    ImageDraw.Draw(canvas).text((FONT_SIZE, FONT_SIZE), letter, 255, typeface, anchor="mm")
    return letters.to_template(np.asarray(ImageOps.expand(canvas.crop(canvas.getbbox()), 2)))


def rendered(letter: str, fonts: list[Path]) -> Pixels:
    """In the first of these fonts that has the letter."""
    pairs = ((render(letter, font), render(IN_NO_FONT, font)) for font in fonts)
    return next(drawn for drawn, missing in pairs if not np.array_equal(drawn, missing))


def write_sheet(labels: str, packages: dict[str, list[str]], folders: list[str]) -> None:
    installed = {path.name: path for folder in folders for path in Path(folder).rglob("*")}
    if missing := [package for package, names in packages.items() if set(names) - set(installed)]:
        sys.exit(f"Install these first: {' '.join(missing)}")
    fonts = [installed[name] for names in packages.values() for name in names]
    drawn = labels if labels == ascii_letters else labels.upper()
    sheet = np.block([[rendered(letter, [font, *fonts]) for letter in drawn] for font in fonts])
    coarse = (np.round(sheet / GREY_STEP) * GREY_STEP).astype(np.uint8)
    path = Path(letters.__file__).with_name(letters.SHEETS[labels])
    Image.fromarray(coarse).save(path, optimize=True)


if __name__ == "__main__":
    fonts = {letters.OTHER_LETTERS: PLAIN_FONTS, digits: DIGIT_FONTS, ascii_lowercase: FONTS}
    fonts[ascii_letters] = CAPTION_FONTS
    for labels, packages in fonts.items():
        write_sheet(labels, packages, sys.argv[1:] or ["/usr/share/fonts"])
