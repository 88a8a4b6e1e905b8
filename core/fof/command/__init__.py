"""Who may order whom, and how they reach each other (F-CMD, F-COM)."""
