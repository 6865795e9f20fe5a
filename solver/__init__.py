"""Rules, notation and search. Pure: no pixels, no screen, no printing."""
