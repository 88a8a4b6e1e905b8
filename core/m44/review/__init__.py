"""Looking back on a finished battle."""
