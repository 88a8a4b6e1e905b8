"""What every game shares: decisions, events, refusals and chance."""
