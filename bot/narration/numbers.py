"""Numbers that each language writes in its own way."""

from core.engine.phrase import Phrase, phrase


def decimal(number: float, *, signed: bool = False) -> Phrase:
    """To one place."""
    whole, tenths = format(number, "+z.1f" if signed else "z.1f").split(".")
    return phrase("{whole}.{tenths}", whole=whole, tenths=tenths)


def percent(chance: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    return f"{min(99, max(1, round(100 * chance))) if 0 < chance < 1 else round(100 * chance)}%"
