"""What every reader shares. It knows no game's rules."""
