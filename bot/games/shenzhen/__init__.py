"""SHENZHEN I/O solitaire: where things lie, how to read them, and how to move them."""
