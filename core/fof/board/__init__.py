"""The map: terrain, sight, cover, spotting and movement (F-TER, F-MAP, F-MOV, F-LOS, F-SPOT)."""
