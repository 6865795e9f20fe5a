import pytest

from bot.practice.molek import rules

EASY_DEAL = "TKDV09 876TKD V09876 TKDV09 876TKD V09876"


@pytest.fixture
def easy_deals(monkeypatch):
    """Each new game of the MOLEK-SYNTEZ practice table takes only a few moves."""
    monkeypatch.setattr(rules, "deal", lambda shuffler: rules.parse(EASY_DEAL))
