"""The window: a front end over `bot.jobs`, for a player with no terminal."""
