"""A stored game with its seats, log, public table and private panels. The same for every ruleset."""
