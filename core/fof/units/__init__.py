"""How units come, change and go, and what they carry (F-UNIT, F-HIT, F-RAL)."""
