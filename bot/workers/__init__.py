"""The processes that draw and think, so that no chat waits for them."""
