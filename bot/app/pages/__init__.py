"""What the window can show, one page at a time."""
