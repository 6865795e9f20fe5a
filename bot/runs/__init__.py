"""The record of a run: its journal, and the report made from it."""
