"""The campaign: one company, carried from mission to mission (F-CAM-1 to F-CAM-14)."""
