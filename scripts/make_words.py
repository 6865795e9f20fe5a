"""Make Wordle's shipped word lists, the notices that go with them, and the opening books.

    apt-get install scowl && npm install --prefix SOMEWHERE word-list && pip install wordfreq
    python scripts/make_words.py SOMEWHERE/node_modules/word-list

Without the argument, only the books are made again. They take about ten minutes.
"""

import argparse
import json
import math
import re
import unicodedata
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from solver.wordle import LENGTHS, Board, book, search
from solver.wordle.lexicon import CERTAIN, DATA, Lexicon
from solver.wordle.rules import USUAL_SIZE, is_word

# SCOWL sorts words into sizes of dictionary. An editor picks a word that most players know.
LIKELIHOOD_BY_SIZE = {10: 1000, 20: 1000, 35: 700, 40: 400, 50: 200, 55: 80, 60: 80, 70: 4}
UNSIZED = 100
FAMILIAR_SIZE = 60
# The game is American, so other spellings count as no more familiar than the size given here.
SPELLINGS = {"english": 10, "american": 10, "variant_1": 50, "variant_2": 60, "british": 60}
# On the Zipf scale, 3 is once in a million words. Nearly everyone knows such a word, and few know
# one at 1.5, so the share who do is taken to rise along a logistic curve between the two.
HALF_KNOWN_ZIPF = 2.4
ZIPF_SPREAD = 0.3
# Dictionaries lag behind use, but a word that only use vouches for may be a name or a fragment.
# One that is not even in a large dictionary must be ten times as frequent to count the same.
UNFAMILIAR_DISCOUNT = 8
UNSIZED_HANDICAP = 1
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
# Games of other lengths seldom have an editor.
MOST_DISCOUNT_UNEDITED = 5
# word-list leaves out slurs and obscenities. SCOWL would bring back these, which the bot
# should not type on anybody's screen.
UNWELCOME = re.compile(
    "fuck|shit|cunt|nigg|negro|fagg?ot|^fags|kike|chink$|^coons?$|dyke|milf|poof|slut|twat|wank"
    "|cocksuck|wetback|^spic$|^homo$|^retards?$|asshole|arsehole|blowjob|dickhead"
)

HEADER = """\
# Words of one length, each with its likelihood of being an answer, from 1 to 1000.
# Made by scripts/make_words.py from word-list, SCOWL and wordfreq. Licence: CC BY-SA 4.0.
# The sources' copyright notices are in NOTICE.txt, beside this file.
"""
NOTICE = """\
The files words-*.txt are a modified work: a selection of words from the first two sources below,
with weights worked out from the last two. As wordfreq's data requires, they may be shared under
the Creative Commons Attribution-ShareAlike 4.0 licence:
https://creativecommons.org/licenses/by-sa/4.0/"""


@dataclass(frozen=True)
class Scowl:
    sizes: dict[str, int]
    """The smallest dictionary that has each word."""
    names: set[str]
    """Words that are also written with a capital, in lower case."""


def read_scowl(folder: Path) -> Scowl:
    def unaccented(path: Path) -> list[str]:
        text = unicodedata.normalize("NFKD", path.read_text("utf-8"))
        return text.encode("ascii", "ignore").decode().split()

    sizes: dict[str, int] = {}
    for spelling, least_size in SPELLINGS.items():
        for size in LIKELIHOOD_BY_SIZE:
            for word in unaccented(folder / f"{spelling}-words.{size}"):
                sizes[word] = min(max(size, least_size), sizes.get(word, UNSIZED))
    lists = [*folder.glob("english-upper.*"), *folder.glob("english-proper-names.*")]
    return Scowl(sizes, {name.lower() for path in lists for name in unaccented(path)})


def likelihood(word: str, scowl: Scowl) -> int:
    from wordfreq import zipf_frequency

    size, zipf = scowl.sizes.get(word, UNSIZED), zipf_frequency(word, "en")
    if size <= FAMILIAR_SIZE:
        known = math.sqrt(LIKELIHOOD_BY_SIZE[size] * known_by_use(zipf))
    elif word in scowl.names:
        known = LIKELIHOOD_BY_SIZE.get(size, 1)  # Frequencies ignore case: this one is the name's.
    else:
        by_use = known_by_use(zipf - UNSIZED_HANDICAP * (size == UNSIZED)) / UNFAMILIAR_DISCOUNT
        known = max(by_use, LIKELIHOOD_BY_SIZE.get(size, 1))
    return max(1, int(known / inflection_discount(word, scowl)))


def known_by_use(zipf: float) -> float:
    return CERTAIN / (1 + math.exp((HALF_KNOWN_ZIPF - zipf) / ZIPF_SPREAD))


def inflection_discount(word: str, scowl: Scowl) -> int:
    # A stem rarer than the word is a coincidence: "chaos" is not several "chao".
    rarest_stem = max(scowl.sizes.get(word, UNSIZED), 50)
    discounts = [
        discount
        for ending, stem_ending, discount in INFLECTIONS
        if word.endswith(ending) and not word.endswith("ss")
        if scowl.sizes.get(word.removesuffix(ending) + stem_ending, UNSIZED) <= rarest_stem
    ]
    discount = max(discounts, default=1)
    return discount if len(word) == USUAL_SIZE.length else min(discount, MOST_DISCOUNT_UNEDITED)


def write_words(package: Path, scowl: Scowl) -> None:
    listed = (package / "words.txt").read_text("utf-8").split()
    familiar = [word for word, size in scowl.sizes.items() if size <= FAMILIAR_SIZE]
    welcome = [word for word in familiar if not UNWELCOME.search(word)]
    words = sorted(filter(is_word, {*listed, *welcome}))
    for length in LENGTHS:
        lines = (f"{word} {likelihood(word, scowl)}\n" for word in words if len(word) == length)
        (DATA / f"words-{length}.txt").write_text(HEADER + "".join(lines), "ascii", newline="\n")


def write_notice(package: Path, scowl_notice: Path) -> None:
    version = json.loads((package / "package.json").read_bytes())["version"]
    about_wordfreq = metadata.distribution("wordfreq").read_text("METADATA") or ""
    sections = (
        NOTICE,
        f"===== word-list {version}, by Sindre Sorhus =====",
        (package / "license").read_text("utf-8").strip(),
        "===== SCOWL, by Kevin Atkinson, as packaged by Debian =====",
        scowl_notice.read_text("utf-8").strip(),
        f"===== wordfreq {metadata.version('wordfreq')}, by Robyn Speer =====",
        about_wordfreq.partition("## License")[2].strip(),
    )
    (DATA / "NOTICE.txt").write_text("\n\n".join(sections) + "\n", "utf-8", newline="\n")


def write_books() -> None:
    stale = set(DATA.glob("*.json"))
    for hard in (False, True):
        opening = Lexicon(None, None).question(Board(), hard=hard)
        prepared = book.prepare(opening, 5 * search.PREPARATION)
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
    parser.add_argument("--share", type=Path, default="/usr/share", help="where SCOWL is installed")
    arguments = parser.parse_args()
    if arguments.package:
        write_words(arguments.package, read_scowl(arguments.share / "dict/scowl"))
        write_notice(arguments.package, arguments.share / "doc/scowl/copyright")
    write_books()


if __name__ == "__main__":
    main()
