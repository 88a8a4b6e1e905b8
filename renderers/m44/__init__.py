"""Pictures of Memoir '44: the map, the cards and the dice."""
