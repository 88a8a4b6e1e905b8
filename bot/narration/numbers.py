"""Numbers that each language writes in its own way."""

from core.engine.phrase import Phrase, phrase


def decimal(number: float, *, signed: bool = False) -> Phrase:
    """To one place."""
    whole, tenths = format(number, "+z.1f" if signed else "z.1f").split(".")
    return phrase("{whole}.{tenths}", whole=whole, tenths=tenths)
