"""Vehicles and anti-tank fire (F-VEH)."""
