"""Reading a scenario's prose: which switches it asks for, and which of its sentences are enforced."""
