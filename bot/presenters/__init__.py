"""How each game looks in a chat: views and events in, scenes and button labels out."""
