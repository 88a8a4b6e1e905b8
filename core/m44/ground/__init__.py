"""The map as the rules read it: what each hex does, and who sees whom."""
