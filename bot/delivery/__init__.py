"""Getting messages to a chat platform: cut to its sizes, in order, and in spite of failures."""
