"""What many reviewed games add up to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from statistics import mean
from typing import Any

from bot.games.wordle.advice import wrapped
from solver.wording import in_digits

COSTLIEST = 5
LONGEST_BAR = 40

Reviews = Mapping[int, Mapping[str, Any]]
"""The record of each review, by the game's number among those that were given."""


def summary(games: Reviews) -> Iterator[str]:
    skill, luck = (round(mean(game[key] for game in games.values())) for key in ("skill", "luck"))
    yield f"Summary of {in_digits(len(games), 'game')}: mean skill {skill}, mean luck {luck}."
    if won := [game for game in games.values() if game["result"] == "won"]:
        guesses = mean(len(game["rows"]) for game in won)
        yield f"Won {len(won):,}, in {guesses:.2f} guesses on average."
    if ours := [game for game in games.values() if game["ours"]]:
        wins = [len(game["ours"]) for game in ours if game["secret"] in game["ours"]]
        pace = f", in {mean(wins):.2f}" if wins else ""
        yield f"On {in_digits(len(ours), 'known secret')}, the bot wins {len(wins):,}{pace}."
    yield from ("", *_spread(games), *_costliest(games))


def _spread(games: Reviews) -> Iterator[str]:
    results = Counter(
        len(game["rows"]) if game["result"] == "won" else game["result"] for game in games.values()
    )
    longest = max((result for result in results if isinstance(result, int)), default=0)
    counts = {f"Won in {guesses}": results[guesses] for guesses in range(1, longest + 1)}
    counts |= {each.title(): results[each] for each in ("lost", "unfinished") if results[each]}
    most = max(LONGEST_BAR, *counts.values())
    for name, count in counts.items():
        yield f"{name:10} {count:5,}  {'#' * -(-count * LONGEST_BAR // most)}".rstrip()


def _costliest(games: Reviews) -> Iterator[str]:
    rows = [
        (number, place, row)
        for number, game in games.items()
        for place, row in enumerate(game["rows"], 1)
        if row["best"] and row["skill"] < 100
    ]
    # Among rows of equal skill, the one with the fewest words left was the plainest slip.
    rows.sort(key=lambda each: (each[2]["skill"], each[2]["before"]))
    yield from ("", "Costliest rows:") if rows else ()
    for number, place, row in rows[:COSTLIEST]:
        grade = f"{row['guess'].upper()}, skill {row['skill']}."
        yield wrapped(" ".join([grade, *row["remarks"]]), f"Game {number:,}, row {place}:")
