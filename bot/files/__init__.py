"""Pictures and text as people keep them, and where our own files live."""
