"""EXAPUNKS solitaire on screen: where things are, how to read them, how to play."""
