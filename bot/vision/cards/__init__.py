"""The one card reader: locate the table, cut it into piles, name each card, check the deck."""
