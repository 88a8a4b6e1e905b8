"""The turn: a card, orders, moves, battles and a new card."""
