"""The enemy: where he appears, and what he does (F-PKG, F-AI, F-EVT-3)."""
