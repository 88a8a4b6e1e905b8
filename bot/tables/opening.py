"""Opening a table and seating people at it."""

from typing import Any

import msgspec

from bot.chat import Person
from bot.games.presenter import Presenter
from bot.narration.language import Say, languages
from bot.store.places import StoredPlace
from bot.store.records import TableRecord
from bot.tables.table import Table
from bot.tables.unit_of_work import UnitOfWork
from core.engine.phrase import phrase
from core.engine.refusal import Refused

MAX_GAMES_A_DAY = 500
_DAY = 24 * 3600


def open_table(
    work: UnitOfWork,
    place: StoredPlace,
    host: Person,
    presenter: Presenter[Any, Any],
    scenario: Any,
    choices: dict[str, str],
) -> Table:
    tx, rules = work.tx, presenter.rules
    if tx.games.count_opened(place.id, work.now - _DAY) >= MAX_GAMES_A_DAY:
        raise Refused(
            phrase("This place has opened {most} games in a day. Try again tomorrow.", most=MAX_GAMES_A_DAY)
        )
    record = TableRecord(
        title={language: presenter.scenario_title(scenario, Say(language)) for language in languages()},
        choices=choices,
        seats=list(rules.seats(presenter.setup(scenario, choices))),
        host=host.key,
        opened=work.now,
        seeded=work.seed is not None,
    )
    key = work.new_key(f"game {tx.games.count_opened(place.id)}")
    table = Table(
        tx, tx.games.add(rules.name, rules.format, place.id, record, msgspec.json.encode(scenario), key)
    )
    table.changed = True
    work.tables[table.id] = table
    place.game_id, place.record.visiting = table.id, None
    tx.places.save(place)
    return table


def sit(table: Table, seat: str, person: Person, place_id: int) -> None:
    """Give a seat to a person. Whoever had it loses his private orders for it, and his buttons."""
    record = table.record
    record.holders[seat] = person
    for leftovers in (record.offered, record.standing, record.queues, record.lenders):
        leftovers.pop(seat, None)
    record.shared = [other for other in record.shared if other != seat]
    record.proposal = None
    table.changed = True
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
