"""What the card games share."""
