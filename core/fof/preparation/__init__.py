"""Before turn 1: the company, the suggested set-up, and changes to it (F-MIS-1, F-UNIT-2, F-MAP-5)."""
