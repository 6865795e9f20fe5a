"""The window: a front end over `bot.run` and `bot.calibrate`, for a player with no terminal."""
