"""Make Wordle's shipped word list, the notices that go with it, and its opening books.

    apt-get install scowl && npm install --prefix SOMEWHERE word-list
    python scripts/make_words.py SOMEWHERE/node_modules/word-list

Without the argument, only the books are made again. They take about five minutes.
"""

import argparse
import json
import unicodedata
from pathlib import Path

from solver.wordle import Board, book, effort
from solver.wordle.lexicon import DATA, Lexicon
from solver.wordle.rules import LENGTHS, is_word

SCOWL = Path("/usr/share/dict/scowl")
SCOWL_NOTICE = Path("/usr/share/doc/scowl/copyright")

# SCOWL sorts words into sizes of dictionary. An editor picks a word that most players know.
LIKELIHOOD_BY_SIZE = {10: 1000, 20: 1000, 35: 700, 40: 400, 50: 200, 55: 80, 60: 80, 70: 4}
UNSIZED = 1
# The game is American, so other spellings count as no more familiar than the size given here.
SPELLINGS = {"english": 10, "american": 10, "variant_1": 50, "variant_2": 60, "british": 60}
# An editor also avoids plurals and, less strictly, past tenses.
# Each rule is (ending, the ending of the stem that it replaces, how many times less likely).
INFLECTIONS = (
    ("s", "", 60),
    ("es", "", 60),
    ("ies", "y", 60),
    ("ed", "", 10),
    ("ed", "e", 10),
    ("ied", "y", 10),
)
# word-list leaves out slurs and obscenities. SCOWL would bring back these, which the bot
# should not type on anybody's screen.
UNWELCOME = "chink coons cunts dyked dykes fagot fucks kikes milfs negro nigga poofs sluts twats"

HEADER = """\
# Words of one length, each with its likelihood of being an answer, from 1 to 1000.
# Made by scripts/make_words.py, which selects and weights words from word-list and SCOWL.
# Their copyright notices are in NOTICE.txt, beside this file.
"""


def scowl_sizes() -> dict[str, int]:
    """The smallest dictionary that has each word, with its accents left off."""
    sizes: dict[str, int] = {}
    for spelling, least_size in SPELLINGS.items():
        for size in LIKELIHOOD_BY_SIZE:
            text = (SCOWL / f"{spelling}-words.{size}").read_text("utf-8")
            unaccented = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
            for word in unaccented.split():
                sizes[word] = min(max(size, least_size), sizes.get(word, 100))
    return sizes


def likelihood(word: str, sizes: dict[str, int]) -> int:
    if word not in sizes:
        return UNSIZED
    # A stem rarer than the word is a coincidence: "chaos" is not several "chao".
    discounts = [
        discount
        for ending, stem_ending, discount in INFLECTIONS
        if word.endswith(ending) and not word.endswith("ss")
        if sizes.get(word.removesuffix(ending) + stem_ending, 100) <= max(sizes[word], 50)
    ]
    return max(UNSIZED, LIKELIHOOD_BY_SIZE[sizes[word]] // max(discounts, default=1))


def write_words(package: Path) -> None:
    sizes = scowl_sizes()
    listed = (package / "words.txt").read_text("utf-8").split()
    familiar = [word for word in sizes if sizes[word] <= 60]
    words = sorted(filter(is_word, {*listed, *familiar} - set(UNWELCOME.split())))
    for length in LENGTHS:
        lines = (f"{word} {likelihood(word, sizes)}\n" for word in words if len(word) == length)
        (DATA / f"words-{length}.txt").write_text(HEADER + "".join(lines), "ascii", newline="\n")


def write_notice(package: Path) -> None:
    version = json.loads((package / "package.json").read_bytes())["version"]
    sections = (
        "words.txt is a modified work: a selection from the two sources below, with weights added.",
        f"===== word-list {version}, by Sindre Sorhus =====",
        (package / "license").read_text("utf-8").strip(),
        "===== SCOWL, by Kevin Atkinson, as packaged by Debian =====",
        SCOWL_NOTICE.read_text("utf-8").strip(),
    )
    (DATA / "NOTICE.txt").write_text("\n\n".join(sections) + "\n", "utf-8", newline="\n")


def write_books() -> None:
    stale = set(DATA.glob("*.json"))
    for hard in (False, True):
        opening = Lexicon(None, None).question(Board(), hard=hard)
        prepared = effort.prepare(opening, 5 * effort.PREPARATION)
        book.save(DATA, opening, prepared)
        stale.discard(DATA / book.file_name(opening))
        print("Hard mode" if hard else "Normal mode", "opens with", prepared.openers[0])
    for path in stale:
        path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("package", type=Path, nargs="?", help="the folder of npm's word-list")
    if package := parser.parse_args().package:
        write_words(package)
        write_notice(package)
    write_books()


if __name__ == "__main__":
    main()
