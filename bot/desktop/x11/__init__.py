"""Linux: the X11 desktop, and the X servers that we start ourselves."""
