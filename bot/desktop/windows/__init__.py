"""Windows: its desktop, its console, and the settings that matter to a run."""
