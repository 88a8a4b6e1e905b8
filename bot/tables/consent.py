"""Who has a say in a game."""

from bot.chat import Person
from bot.tables.table import Table


def parties(table: Table, side: str | None = None) -> list[Person]:
    """The people who play, and those whose seats the computer holds: it never consents for them."""
    seating = table.seating
    keys = [key for seat, key in table.record.lenders.items() if side in (None, seating.side(seat))]
    everyone = (*seating.humans(side), *filter(None, map(table.tx.people.by_key, keys)))
    return list({person.key: person for person in everyone}.values())


def present(table: Table, side: str | None = None) -> list[Person]:
    """The parties who have accepted the game and are not away."""
    seating = table.seating
    return [p for p in parties(table, side) if not seating.is_away(p) and not seating.has_yet_to_accept(p)]


def rivals(table: Table, side: str) -> list[Person]:
    return [person for other in table.seating.sides if other != side for person in parties(table, other)]
