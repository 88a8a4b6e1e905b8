"""The chat side: commands, narration, storage and platform adapters."""
