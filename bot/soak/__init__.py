"""The soak: many games on a private display, while things go wrong at random."""
