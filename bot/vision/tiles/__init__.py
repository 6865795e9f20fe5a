"""Reads a Wordle board: finds its grid, cuts it into tiles, and names letters and colours."""
