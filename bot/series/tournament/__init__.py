"""Tournaments in four formats. docs/tournaments.md states their rules."""
