"""Pictures of Fields of Fire."""
