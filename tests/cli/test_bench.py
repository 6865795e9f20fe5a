import pytest


@pytest.mark.parametrize("game", ["molek", "shenzhen", "exapunks"])
def test_random_deals_follow_the_seed(charlatan, game):
    first, again, other = (
        charlatan("bench", game, "--count", 1, "--seed", seed, "--json").lines[0]["board"]
        for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize("player", [[], ["--naive"], ["--hard"]])
def test_wordle_plays_each_secret_in_order(charlatan, tmp_path, player):
    secrets = tmp_path / "secrets.txt"
    secrets.write_text("HAPPY, robot\nno\n", "utf-8-sig")
    ran = charlatan("bench", "wordle", "--secrets", secrets, *player, "--json")
    assert [line["secret"] for line in ran.lines] == ["happy", "robot"]
    assert all(line["guesses"][-1] == line["secret"] for line in ran.lines)


def test_the_histogram_counts_wins_and_losses(charlatan, tmp_path):
    secrets = tmp_path / "secrets.txt"
    opener = charlatan("solve", "wordle", "--json").lines[0]["guess"]
    secrets.write_text(f"{opener}\nqqqqq\n")
    printed = charlatan("bench", "wordle", "--secrets", secrets).out
    rows = [line.split()[:2] for line in printed.splitlines()]
    assert ["1", "1"] in rows
    assert ["lost", "1"] in rows
    assert "Mean 1.0000" in printed


@pytest.mark.parametrize(("flags", "warns"), [([], True), (["--naive"], False)])
def test_a_seed_that_changes_nothing_gets_a_warning(charlatan, flags, warns):
    ran = charlatan("bench", "wordle", "--count", 1, "--seed", 2, *flags)
    assert (ran.status, "--seed changes nothing" in ran.err) == (0, warns)
