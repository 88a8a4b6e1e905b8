"""The one place where the end of a game is recorded, and its series is told."""

from bot.narration.language import ENGLISH, Say
from bot.series.match import carried
from bot.series.registry import kind_and_state
from bot.series.scoring import score_match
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


def series_line(table: Table, say: Say) -> str:
    """Where its series stands, now that this game is over."""
    if table.record.series is None:
        return ""
    series = table.tx.series.get(table.record.series)
    kind, state = kind_and_state(series)
    games = [*series.record.finished, table.id]
    results = table.tx.results.of_games(games[: games.index(table.id) + 1])
    return kind.standing(state, list(results.values()), say)


def series_goes_on(table: Table) -> bool:
    """For a game that is over: its series decides what is played next in its place."""
    ending = table.record.ending
    if table.record.series is None or not (ending and ending.played_out):
        return False
    series = table.tx.series.get(table.record.series)
    kind, state = kind_and_state(series)
    games = [*series.record.finished, *series.record.running, table.id]
    return not series.over and kind.claims_the_place(state, table.id, games)


def carried_line(table: Table, say: Say) -> str:
    """For a running game of a match whose other game is over."""
    series = table.tx.series.get(table.record.series) if table.record.series else None
    if series is None:
        return ""
    kind, state = kind_and_state(series)
    games = kind.match_of(state, table.id, [*series.record.finished, *series.record.running])
    score = score_match(list(table.tx.results.of_games(games).values()))
    return " ".join(map(say, carried(score))) if score else ""
