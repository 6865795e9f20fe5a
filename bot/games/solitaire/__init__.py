"""What the two card games share."""
