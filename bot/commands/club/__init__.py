"""`/club` and `/stats`."""
