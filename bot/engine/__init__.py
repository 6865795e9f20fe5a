"""Look, plan, act, verify: the loop that plays every game."""
