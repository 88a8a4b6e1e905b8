"""Losing a game without playing it out."""

from bot.chat import Person
from bot.store.records import EndedBy
from bot.tables.table import Table


def concede(table: Table, side: str, by: EndedBy) -> None:
    """The other side wins, with its full points."""
    others = [other for other in table.seating.sides if other != side]
    table.end(by, others[0] if others else table.rules.bot_side)


def forfeit(table: Table, person: Person) -> None:
    """His side loses a running game, even if he has handed his seat on. Any other game is left as it is."""
    if (side := table.seating.side_of(person)) and not table.over:
        concede(table, side, EndedBy.FORFEIT)
