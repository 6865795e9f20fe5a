"""Charlatan plays puzzle games by looking at the screen."""
