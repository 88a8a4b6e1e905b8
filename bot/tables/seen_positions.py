"""Which position each reader is shown, and from which edge of the board."""

from typing import Any

from bot.chat import Person
from bot.tables.table import Table
from core.engine.game import Game


def has_private_moves(table: Table) -> bool:
    """Moves that can still be undone would betray their card. They show once an opponent must answer them."""
    record, seating = table.record, table.seating
    if not record.undoable or seating.cooperative:
        return False
    mover = seating.side(record.undo_seat)
    return all(seating.side(decision.seat) == mover for decision in table.decisions)


def sees_private_moves(table: Table, seat: str | None) -> bool:
    side = table.seating.side
    return seat is not None and has_private_moves(table) and side(seat) == side(table.record.undo_seat)


def game_seen_by(table: Table, seat: str | None) -> Game[Any, Any]:
    """For everyone but the side that is moving, the game as it stood before those moves."""
    before = before_private_moves(table, seat)
    return table.game_at(before) if before else table.game


def before_private_moves(table: Table, seat: str | None) -> bytes | None:
    """The snapshot that this seat is shown instead of the present one, if any."""
    if not has_private_moves(table) or sees_private_moves(table, seat):
        return None
    before = table.tx.log.checkpoint(table.id, table.record.undoable[0])
    assert before
    return before


def own_view(table: Table, person: Person, seat: str | None, *, aloud: bool = False) -> Any:
    """What a person is shown in his seat. A view made `aloud` lies as the public map does."""
    view = game_seen_by(table, seat).view(seat, aloud=aloud)
    return view if aloud else as_he_sits(table, person, view)


def as_he_sits(table: Table, person: Person, view: Any) -> Any:
    turned = table.presenter.turned(view)
    return turned if turned and table.tx.people.get(person).from_own_side else view
