"""Which games count, and which may be rated. A game that does not count is a friendly game."""

from typing import Any

from bot.chat import Person
from bot.games.presenter import default_choices
from bot.narration.people import names
from bot.store.records import EndedBy, Friendly
from bot.tables.table import Table
from core.engine.phrase import Phrase, phrase
from core.engine.ruleset import Ruleset

_REASONS = {
    Friendly.BOTH_SIDES: phrase("one person has sat on both sides"),
    Friendly.FIXED_CHANCE: phrase("its chance is fixed"),
    Friendly.MARKED: phrase("a roll was undone or the position adjusted"),
    Friendly.DECIDED_AT_SET_UP: phrase("it was decided before the first move"),
    Friendly.NEVER_ACCEPTED: phrase("a player never accepted it"),
    Friendly.COMPUTER_REPLACED: phrase("the computer was replaced"),
}


def is_rateable(rules: Ruleset[Any, Any, Any], scenario: Any, *, approved: bool = False) -> bool:
    """`approved`: an admin of the club has approved this very scenario."""
    setup = rules.setup(scenario, default_choices(rules))
    two_sided = len({seat.side for seat in rules.seats(setup)}) == 2
    return two_sided and not rules.fixes_chance(setup) and (approved or scenario in rules.builtin().values())


def why_friendly(table: Table) -> Friendly | None:
    """What has stopped it from counting, for good."""
    record = table.record
    if record.marked:
        return Friendly.MARKED
    if record.friendly:
        return record.friendly
    if record.seeded:
        return Friendly.FIXED_CHANCE
    if record.ending and record.ending.by is EndedBy.RULES and not record.actions:
        return Friendly.DECIDED_AT_SET_UP
    return None


def yet_to_accept(table: Table) -> list[Person]:
    return table.seating.holders(seat for seat in table.record.holders if seat in table.record.unaccepted)


def counts(table: Table) -> bool:
    return why_friendly(table) is None and not table.record.unaccepted


def counting_line(table: Table) -> Phrase | None:
    """What the table says of it. Of an ordinary game that counts it says nothing."""
    if reason := why_friendly(table):
        return phrase("A friendly game, which does not count: {reason}.", reason=_REASONS[reason])
    if (named := yet_to_accept(table)) and table.over:
        return phrase("A friendly game, which does not count: {names} never accepted it.", names=names(named))
    if named:
        return phrase("This game counts once it is accepted by {names}.", names=names(named))
    return phrase("A rated game.") if table.record.rated else None
