"""Basic fire, special attacks, fire missions and the net combat modifier (F-FIRE, F-WPN, F-IND, F-NCM)."""
