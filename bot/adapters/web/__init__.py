"""The board page: the same messages, pictures and buttons, in a browser."""
