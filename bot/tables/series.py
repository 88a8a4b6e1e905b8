"""Running a series: it hears of each result once, and what it asks for is done in the same transaction."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import msgspec

from bot.chat import Person
from bot.narration.language import Say
from bot.series.campaign import CAMPAIGN, OpenCampaign
from bot.series.kind import Closing, Ended, Finished, SeriesKind
from bot.series.opening import Opening
from bot.series.registry import kind_and_state
from bot.series.tournament.kind import TOURNAMENT
from bot.store.outbox import Outgoing
from bot.store.places import StoredPlace
from bot.store.records import EndedBy, SeriesRecord
from bot.store.series import StoredSeries, encoded
from bot.tables.conceding import concede, end_as_it_stands
from bot.tables.opening import again, open_game
from bot.tables.schedule import SERIES
from bot.tables.table import Table
from bot.tables.unit_of_work import UnitOfWork


def begin_series(
    work: UnitOfWork, kind: SeriesKind[Any], state: Any, place: StoredPlace, games: Sequence[Table] = ()
) -> list[Table]:
    """`games` are its first, running or over. Gives those that it opens at once."""
    return run_series(work, add_series(work, kind, state, place, games))


def add_series(
    work: UnitOfWork, kind: SeriesKind[Any], state: Any, place: StoredPlace, games: Sequence[Table] = ()
) -> int:
    record = SeriesRecord([table.id for table in games], [], encoded(state), work.tx.uptime.downtime())
    series = work.tx.series.add(kind.name, place, record)
    for table in games:
        table.record.series = series.id
    work.tx.series.add_people(series.id, kind.people(state))
    return series.id


@contextmanager
def changing(work: UnitOfWork, series_id: int) -> Iterator[Any]:
    """For a command that changes a series' state. The series first hears of any game that has just ended."""
    if work.tx.results.of_games(work.tx.series.get(series_id, lock=True).record.running):
        run_series(work, series_id)
    series = work.tx.series.get(series_id)
    kind, state = kind_and_state(series)
    named = set(kind.people(state))
    yield state
    series.record.state = encoded(state)
    work.tx.series.save(series)
    work.tx.series.add_people(series_id, set(kind.people(state)) - named)
    run_series(work, series_id)


def run_series(work: UnitOfWork, series_id: int) -> list[Table]:
    """Safe to call at any time, and from any process. Gives the games that it opened."""
    tx = work.tx
    series = tx.series.get(series_id, lock=True)
    record, opened, due = series.record, [], None
    kind, state = kind_and_state(series)
    downtime, record.downtime = record.downtime, tx.uptime.downtime()
    kind.delay(state, record.downtime - downtime)
    over = tx.results.of_games(record.running)
    in_order: list[int | None] = [*sorted(over, key=lambda game_id: over[game_id][0].finished)]
    for game_id in in_order or [None]:
        ended = None
        if game_id and (table := work.table(game_id)):
            record.running.remove(game_id)
            record.finished.append(game_id)
            assert table.record.ending
            last = table.game.state if table.started else None
            ended = Ended(over[game_id], again(table), table.record.ending, last)
        if series.over:
            continue
        progress = kind.advance(state, Finished(record.finished, tx.results.of_games), ended, work.now)
        series.over, due = progress.over, progress.due
        for place in _audience(work, series, game_id):
            for news in progress.news:
                work.send(place, Outgoing(news(Say(place.record.language))))
        tables = [open_game(work, opening, series_id) for opening in progress.openings]
        kind.opened(state, [table.id for table in tables])
        record.running += [table.id for table in tables]
        opened += tables
        for closing in progress.closings:
            _close(work, closing)
    record.state = encoded(state)
    _update_notice(work, series, kind, state)
    tx.series.save(series)
    tx.timers.set(series_id, SERIES, due)
    work.posted |= due is not None and due <= work.now
    return opened


def _close(work: UnitOfWork, closing: Closing) -> None:
    """Saving the game sets the series' timer."""
    table = work.table(closing.game_id)
    if table and not table.over:
        table.note(closing.why)
        if closing.loser:
            concede(table, closing.loser, EndedBy.FORFEIT)
        elif closing.as_it_stands:
            end_as_it_stands(table)
        else:
            table.end(EndedBy.CLOSING)


def _update_notice(work: UnitOfWork, series: StoredSeries, kind: SeriesKind[Any], state: Any) -> None:
    place, record = work.tx.places.get(series.place_id), series.record
    if message := kind.notice(state, Say(place.record.language)):
        before, record.notice = record.notice, hashlib.sha256(msgspec.json.encode(message)).hexdigest()[:16]
        if record.notice != before:
            work.send(place, Outgoing(message, slot=f"series-{series.id}", edit=bool(before)))


def open_campaign(work: UnitOfWork, campaign: OpenCampaign, first: Opening) -> Table:
    table = open_game(work, first)
    work.post(table, partial(campaign.news, table.id))
    begin_series(work, CAMPAIGN, campaign.state, work.tx.places.get(first.places[0]), [table])
    return table


def campaign_of(table: Table) -> OpenCampaign | None:
    series = table.tx.series.get(table.record.series) if table.record.series else None
    return OpenCampaign(kind_and_state(series)[1]) if series and series.kind == CAMPAIGN.name else None


def in_tournament(table: Table) -> bool:
    return bool(table.record.series and table.tx.series.get(table.record.series).kind == TOURNAMENT.name)


def follows_a_game(table: Table) -> bool:
    """Its series has results, which closing this game would leave unfinished."""
    return bool(table.record.series and table.tx.series.get(table.record.series).record.finished)


def successor(work: UnitOfWork, table: Table, place: StoredPlace, person: Person) -> Table | None:
    """The next battle of a campaign, or the rematch, if that now stands in the place."""
    if not table.over or not place.game_id or place.game_id <= table.id:
        return None
    later = work.table(place.game_id)
    same_series = later and later.record.series and later.record.series == table.record.series
    return later if later and (same_series or later.seating.playable_by(person)) else None


def catch_up(work: UnitOfWork, place: StoredPlace) -> None:
    """A series has the first claim on the place in which its game has just ended."""
    table = work.table(place.game_id) if place.game_id else None
    if table and table.over and table.record.series:
        run_series(work, table.record.series)
        place.game_id = work.tx.places.get(place.id).game_id


def forget_in_series(work: UnitOfWork, series_id: int, person: Person) -> None:
    series = work.tx.series.get(series_id, lock=True)
    kind, state = kind_and_state(series)
    if person.key in kind.people(state):
        work.tx.timers.set(series_id, SERIES, work.now)
        work.posted = True
    kind.forget(state, person)
    series.record.state = encoded(state)
    work.tx.series.save(series)
    work.tx.series.remove_person(series_id, person.key)


def _audience(work: UnitOfWork, series: StoredSeries, game_id: int | None) -> list[StoredPlace]:
    """The place that began it, with any that followed its game there through a link."""
    showing = work.tx.places.showing(game_id) if game_id else []
    home = work.tx.places.get(series.place_id)
    return showing if home.is_forgotten or home.id in {each.id for each in showing} else [home]
