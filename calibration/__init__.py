"""Learns how a game looks on one screen, and stores that as a profile."""
