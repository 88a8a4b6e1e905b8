"""Battles, from the choice of target to the ground taken."""
