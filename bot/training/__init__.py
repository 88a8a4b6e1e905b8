"""Fitting the Memoir '44 expert's weights by self-play. docs/computer.md describes the method."""
