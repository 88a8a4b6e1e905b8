"""A few words that go with a card from one teammate to another. They last for that card's turn."""

from collections.abc import Iterator
from typing import Any

from bot.chat import Person
from bot.tables.table import Table
from core.engine.phrase import Phrase, phrase

LONGEST_NOTE = 100
# What can be said by a button. Each reader gets it in his own language.
STOCK_NOTES = {
    "attack": phrase("Attack!"),
    "hold": phrase("Hold your ground."),
    "retreat": phrase("Fall back."),
    "objective": phrase("Go for the objective."),
    "resupply": phrase("Restore your weak units."),
}


def note_takers(table: Table, person: Person, seat: str, view: Any) -> list[str]:
    """The seats of other people that have a card from this one, and have yet to play it out."""
    seating = table.seating
    takers = (
        taker
        for giver, taker, _ in table.presenter.handed_cards(view)
        if giver == seat
        and (table.decision(seat) or table.decision(taker))
        and (holder := seating.holder(taker))
        and not holder.is_computer
        and holder.key != person.key
    )
    return list(dict.fromkeys(takers))


def note_lines(table: Table, seat: str, view: Any) -> Iterator[Phrase]:
    """Those that the seat wrote or was sent. A note whose card was taken back is not shown."""
    notes = table.record.card_notes
    for giver, taker, card in dict.fromkeys(table.presenter.handed_cards(view)) if notes else ():
        note = notes.get(taker)
        if note is None or (note.turn, note.card) != (table.game.turn, card):
            continue
        words = STOCK_NOTES.get(note.text) or note.text
        if seat == taker:
            yield phrase("✉ From {seat}: {note}", seat=table.seating.title(giver), note=words)
        elif seat == giver:
            yield phrase("✉ To {seat}: {note}", seat=table.seating.title(taker), note=words)
