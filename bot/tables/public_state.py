"""A game's public state as data: the `game` object of the terminal table's JSON."""

from typing import Any

from bot.series.kind import Finished
from bot.series.registry import kind_and_state
from bot.tables.unit_of_work import UnitOfWork
from bot.tables.wording import next_to_act


def public_state(work: UnitOfWork, game_id: int | None) -> dict[str, Any] | None:
    table = work.table(game_id) if game_id else None
    if table is None:
        return None
    ending, seating = table.record.ending, table.seating
    if ending and ending.closed:
        return None
    holder = seating.holder if table.started else table.record.holders.get
    return {
        "ruleset": table.rules.name,
        "started": table.started,
        "turn": table.game.turn if table.started else 0,
        "over": table.over,
        "winner": ending.winner if ending else None,
        "waiting_for": [person.name for person in next_to_act(table)],
        "players": {
            seat.name: person.name
            for seat in table.record.seats
            if (person := holder(seat.name)) and not person.is_forgotten
        },
        "series": _series(work, table.record.series) if table.record.series else None,
        **(table.presenter.summary(table.game.view(None)) if table.started else {"units": []}),
    }


def _series(work: UnitOfWork, series_id: int) -> dict[str, Any]:
    series = work.tx.series.get(series_id)
    kind, state = kind_and_state(series)
    summary = kind.summary(
        state, Finished(series.record.finished, work.tx.results.of_games), over=series.over
    )
    return {
        "kind": kind.name,
        "name": summary.name,
        "stage": summary.stage,
        "over": series.over,
        "winner": summary.winner or None,
    }
