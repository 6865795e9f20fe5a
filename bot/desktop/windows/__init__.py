"""Windows: its desktop, and its console."""
