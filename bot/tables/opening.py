"""Opening a game and seating people at it."""

from dataclasses import replace

import msgspec

from bot.chat import Person
from bot.games.registry import PRESENTERS
from bot.series.opening import Kept, Opening
from bot.store.places import StoredPlace
from bot.store.records import Friendly, TableRecord
from bot.tables.table import Table
from bot.tables.threads import new_thread
from bot.tables.unit_of_work import UnitOfWork
from core.engine.phrase import phrase
from core.engine.refusal import Refused

MAX_GAMES_A_DAY = 500
_DAY = 24 * 3600


class PlaceBusy(Refused):
    """A game is running here. Where the platform has threads, one of this name could hold another."""

    def __init__(self, thread: str) -> None:
        super().__init__(
            phrase(
                "A game is already running here. Open a thread or topic for another, "
                "or end this one with /resign or /cancel."
            ),
            id="place-busy",
        )
        self.thread = thread


def open_game(work: UnitOfWork, opening: Opening, series: int | None = None) -> Table:
    """The only way to open a game. It starts at once if its seats allow."""
    tx, rules, scenario = work.tx, opening.rules, opening.scenario
    titles = PRESENTERS[rules.name].scenario_titles(scenario)
    if opening.thread:
        opening = _in_new_thread(work, opening)
    home, *linked = (tx.places.get(place_id, lock=True) for place_id in opening.places)
    if not _is_free(work, home):
        raise PlaceBusy(titles[home.record.language])
    if tx.games.count_opened(home.id, work.now - _DAY) >= MAX_GAMES_A_DAY:
        raise Refused(
            phrase("This place has opened {most} games in a day. Try again tomorrow.", most=MAX_GAMES_A_DAY),
            id="too-many-games",
        )
    number = tx.games.count_opened(home.id) + home.record.games_removed
    if opening.sides_by_lot and work.new_key(f"sides {home.id} {number}")[0] % 2:
        opening = opening.swapped()
    record = TableRecord(
        title=titles,
        choices=dict(opening.choices),
        seats=list(rules.seats(rules.setup(scenario, opening.choices))),
        host=opening.host,
        opened=work.now,
        seeded=work.seed is not None,
        turn_limit_hours=opening.turn_limit_hours,
        reserve_hours=opening.reserve_hours,
        rated=opening.rated and (opening.sides_by_lot or series is not None),
        sides_by_lot=opening.sides_by_lot,
        downtime=tx.uptime.downtime(),
        hints=opening.hints,
        series=series,
    )
    key = work.new_key(f"thread {home.id}" if opening.thread else f"game {number}")
    table = work.add(
        tx.games.add(
            rules.name, rules.format, home.id, home.place.club, record, msgspec.json.encode(scenario), key
        )
    )
    for place in (home, *(place for place in linked if _is_free(work, place))):
        place.game_id, place.record.visiting = table.id, None
        tx.places.save(place)
        if place is not home:
            tx.links.add(table.id, place)
    for seat, person in opening.seats.items():
        sit(table, seat, person, opening.homes.get(person.key, home.id))
        if not person.is_computer and person.key not in (opening.host, *opening.accepted):
            record.unaccepted.append(seat)
    for seat, kept in opening.kept.items():
        _carry_on(table, seat, kept)
        for person in filter(None, (kept.lender, kept.owner)):
            record.homes.setdefault(person.key, opening.homes.get(person.key, home.id))
            tx.games.add_player(table.id, person.key)
    if opening.at_once and table.seating.every_side_manned:
        table.start()
    start_if_ready(table)
    return table


def _carry_on(table: Table, seat: str, kept: Kept) -> None:
    record = table.record
    if kept.standing:
        record.standing[seat] = dict(kept.standing)
    if kept.shared:
        record.shared.append(seat)
    if owner := kept.owner or kept.lender:
        record.owners[seat] = owner
    if kept.lender:
        record.lenders[seat] = kept.lender.key
        if kept.lender_away and kept.lender.key not in record.away:
            record.away.append(kept.lender.key)


def _in_new_thread(work: UnitOfWork, opening: Opening) -> Opening:
    parent, *linked = opening.places
    homes = {person: place for person, place in opening.homes.items() if place != parent}
    return replace(opening, places=[new_thread(work, parent, opening.thread).id, *linked], homes=homes)


def _is_free(work: UnitOfWork, place: StoredPlace) -> bool:
    """A game that has just ended there posts its last words now, while it still stands in the place."""
    shown = work.table(place.game_id) if place.game_id else None
    if shown and shown.over:
        work.save(shown)
    return shown is None or shown.over


def again(table: Table) -> Opening:
    """The same game once more, for those who are still there."""
    record, home = table.record, table.stored.place_id
    showing = sorted((place.id for place in table.tx.places.showing(table.id)), key=lambda each: each != home)
    return Opening(
        rules=table.rules,
        scenario=table.scenario,
        choices=record.choices,
        seats={seat: person for seat, person in record.holders.items() if not person.is_forgotten},
        kept={seat.name: _kept(table, seat.name) for seat in record.seats},
        places=showing or [home],
        host=record.host,
        homes=record.homes,
        accepted={person.key for seat, person in record.holders.items() if seat not in record.unaccepted},
        rated=record.rated,
        turn_limit_hours=record.turn_limit_hours,
        reserve_hours=record.reserve_hours,
        hints=record.hints,
        at_once=True,
    )


def _kept(table: Table, seat: str) -> Kept:
    record, seating = table.record, table.seating
    holder, owner = seating.holder(seat), record.owners.get(seat)
    if holder is None or holder.is_forgotten:
        return Kept()
    own = Kept(
        standing={} if holder.is_computer else record.standing.get(seat, {}), shared=seat in record.shared
    )
    if record.friendly is Friendly.NEVER_ACCEPTED:
        return own
    lender = table.tx.people.by_key(record.lenders[seat]) if seat in record.lenders else None
    return replace(
        own,
        lender=lender,
        # Teammates need not ask, mission after mission, someone who no longer plays with them.
        lender_away=lender is not None and (seating.cooperative or seating.is_away(lender)),
        owner=owner if owner and not (owner.is_computer or owner.is_forgotten) else None,
    )


def sit(table: Table, seat: str, person: Person, place_id: int) -> None:
    """Give a seat to a person. Whoever had it loses his private orders for it, and his buttons."""
    record = table.record
    if table.started:
        table.seating.keep_owner(seat, person)
    record.unaccepted = [other for other in record.unaccepted if other != seat]
    record.holders[seat] = person
    for leftovers in (record.offered, record.standing, record.queues, record.lenders):
        leftovers.pop(seat, None)
    record.shared = [other for other in record.shared if other != seat]
    record.proposal = None
    if not person.is_computer:
        record.homes.setdefault(person.key, place_id)
        table.tx.games.add_player(table.id, person.key)
        table.tx.people.save(table.tx.people.get(person))


def start_if_ready(table: Table) -> None:
    """A game starts when the seats are full. Against the bot it waits for nobody: friends can join later."""
    seating = table.seating
    against_computer = seating.every_side_manned and not all(map(seating.humans, seating.sides))
    if not table.started and (seating.cooperative or against_computer or not seating.empty):
        table.start()
