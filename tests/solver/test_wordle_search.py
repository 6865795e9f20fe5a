from collections import defaultdict
from functools import cache
from random import Random

import pytest

from solver.wordle import Board, Clue, allowed_in_hard_mode, book, marks
from solver.wordle.lexicon import shipped
from solver.wordle.search import LOSS, QUICK, WIDEST, Question, Search, best_guess


def brute_force(question):
    """The least cost, from trying every guess at every turn with the reference rules."""
    weight = dict(zip(question.candidates, question.weights, strict=True))

    @cache
    def least(candidates, allowed, turns):
        if turns == 0:
            return LOSS * sum(map(weight.get, candidates))
        return min(cost(guess, candidates, allowed, turns) for guess in allowed)

    def cost(guess, candidates, allowed, turns):
        groups = defaultdict(tuple)
        for secret in candidates:
            if secret != guess:
                groups[Clue(guess, marks(guess, secret))] += (secret,)
        return sum(map(weight.get, candidates)) + sum(
            least(group, after(clue, allowed), turns - 1) for clue, group in groups.items()
        )

    @cache
    def after(clue, allowed):
        board = Board((clue,) if question.hard else ())
        return tuple(word for word in allowed if allowed_in_hard_mode(word, board))

    return least(question.candidates, tuple(question.words), question.turns)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("turns", [2, 3, 4])
@pytest.mark.parametrize("seed", range(4))
def test_looking_ahead_matches_brute_force(seed, turns, hard):
    rng = Random(seed)
    ending = rng.choice(["ill", "ack", "ight", "atch", "ower", "ves"])
    alike = [word for word in shipped().words if word.endswith(ending)]
    words = [*dict.fromkeys(rng.sample(alike, 8) + rng.sample(shipped().words, 20))]
    weights = sorted(rng.choices([1, 3, 40] if seed % 2 else [1], k=12), reverse=True)
    question = Question(words, weights, turns, hard)
    search = Search(question)
    assert search.plan(search.start, WIDEST).cost == brute_force(question)


def test_a_likely_word_is_worth_a_gamble_only_with_turns_to_spare():
    words, weights = ["catch", "batch", "hatch", "climb"], [100, 1, 1]
    assert best_guess(Question(words, weights, turns=3), QUICK) == "catch"
    assert best_guess(Question(words, weights, turns=2), QUICK) == "climb"


def test_without_any_budget_the_best_looking_guess_is_given():
    question = Question(["catch", "batch", "hatch", "match", "climb"], [1] * 4, turns=6)
    assert best_guess(question, budget=0) == "climb"
    assert book.prepare(question, budget=0).openers[0] == "climb"
