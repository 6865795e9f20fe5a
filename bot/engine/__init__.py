"""The loop that plays every game. It names none of them."""
