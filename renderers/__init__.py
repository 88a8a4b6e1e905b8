"""Pictures: a view goes in, an image comes out, and no rule is decided."""
