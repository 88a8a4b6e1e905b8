"""The one place where the end of a game is recorded, and its series is told."""

from bot.narration.language import ENGLISH
from bot.store.results import Outcome, SeatResult
from bot.tables.club import add_to_club
from bot.tables.counting import counts
from bot.tables.levels import LEVELS
from bot.tables.schedule import SERIES
from bot.tables.table import Table
from core.engine.ruleset import Seat


def record_end(table: Table, now: float) -> None:
    tx, record = table.tx, table.record
    ending, community = record.ending, tx.places.get(table.stored.place_id).place.club
    assert ending
    owners = {seat.name: table.seating.owner(seat.name) for seat in record.seats}
    levels = {owner.id for owner in owners.values() if owner and owner.is_computer}
    weakest = next((level for level in LEVELS if level in levels), None)
    counted = ending.played_out and table.started and counts(table)

    def result_of(seat: Seat) -> SeatResult:
        owner = owners[seat.name]
        player = owner if owner and not owner.is_forgotten else None
        won = Outcome.WON if ending.winner == seat.side else Outcome.LOST
        points, tie_break, *_ = (*ending.score.get(seat.side, ()), 0, 0)
        return SeatResult(
            game_id=table.id,
            seat=seat.name,
            side=seat.side,
            person=player.key if player else None,
            name=player.name if player else "",
            outcome=(won if ending.winner else Outcome.DRAWN).value if ending.played_out else None,
            points=points,
            tie_break=tie_break,
            ruleset=table.rules.name,
            title=record.title[ENGLISH],
            ended_by=ending.by.value,
            marked=record.marked,
            community=community,
            place_id=table.stored.place_id,
            home_id=record.homes.get(player.key) if player else None,
            finished=now,
            counts=counted,
            rated=counted and record.rated and weakest is None,
            level=weakest,
            series_id=record.series,
        )

    result = [result_of(seat) for seat in record.seats]
    tx.results.add(result)
    if record.series:
        # The lock keeps a run of the series from clearing this timer without having seen the result.
        tx.series.get(record.series, lock=True)
        tx.timers.set(record.series, SERIES, now)
    add_to_club(tx, result)
