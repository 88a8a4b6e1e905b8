"""Running the bot and watching over it: start-up, logs, health and the doctor."""
