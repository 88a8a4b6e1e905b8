"""The pictures of a club: tables, brackets and a player's page."""
