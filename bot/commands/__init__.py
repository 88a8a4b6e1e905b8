"""Each chat command, once, for every platform."""
