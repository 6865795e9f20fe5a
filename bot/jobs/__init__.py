"""What a front end can ask for. None of it prints anything."""
