"""Our own glyphs, and the matching that names a patch of pixels."""
