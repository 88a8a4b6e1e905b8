"""Ending a game without playing it out."""

from bot.store.records import EndedBy
from bot.tables.counting import counts
from bot.tables.table import Table


def concede(table: Table, side: str, by: EndedBy) -> None:
    """The other side wins, with its full points."""
    others = [other for other in table.seating.sides if other != side]
    table.end(by, others[0] if others else table.rules.bot_side)


def end_as_it_stands(table: Table) -> None:
    """By points and then by the tie-break, so that a side which is behind gains nothing by stalling."""
    score = table.rules.score(table.game.state)
    (worst, _), (best, leader) = sorted((score.get(side, ()), side) for side in table.seating.sides)
    table.end(EndedBy.DEADLINE, leader if best > worst else None)


def leaves_the_computer(table: Table, side: str) -> bool:
    """Whether closing the game would spare that side a result against the computer.

    Until his first move a player may still change his mind.
    """
    owners = [table.seating.owner(seat.name) for seat in table.record.seats if seat.side != side]
    against_it = bool(owners) and all(owner and owner.is_computer for owner in owners)
    return against_it and bool(table.record.seen) and counts(table)


def close(table: Table, side: str) -> None:
    """At that side's wish, with whatever consent was needed. The computer gives none, and wins."""
    if not leaves_the_computer(table, side):
        table.end(EndedBy.CLOSING)
        return
    concede(table, side, EndedBy.CLOSING)
    assert table.record.ending
    table.record.ending.whole_series = True
