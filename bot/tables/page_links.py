"""Links to the board page. Each person has a key of his own in the database, so any process can check one."""

import hashlib
import hmac
import secrets

import msgspec
from itsdangerous import BadData, URLSafeSerializer
from msgspec import Struct

from bot.chat import TERMINAL, Person, Visitor, Watch
from bot.store.places import StoredPlace
from bot.tables.seen_positions import before_private_moves
from bot.tables.series import successor
from bot.tables.table import Table
from bot.tables.unit_of_work import UnitOfWork
from core.engine.phrase import phrase
from core.engine.refusal import Refused

LINK_HOURS = 24
# For so long after that, a link still shows what a spectator sees, beside the way to a new one.
_PUBLIC_HOURS = 7 * 24
_HOUR = 3600


class _Link(Struct, frozen=True, array_like=True):
    person: str
    place: int
    # None at the terminal, whose page shows whatever game stands there.
    game: int | None
    seated: bool
    expires: int


def _signer(key: str) -> URLSafeSerializer:
    return URLSafeSerializer(key, salt="board page", signer_kwargs={"digest_method": hashlib.sha256})


def new_link(
    work: UnitOfWork, person: Person, here: StoredPlace, table: Table | None, *, only: bool = False
) -> str:
    """`only` puts an end to all his earlier links."""
    record = work.tx.people.get(person)
    if only or not record.link_key:
        # Never from the seed: anyone can learn that.
        record.link_key = secrets.token_hex(32)
    work.tx.people.save(record)
    seated = table is not None and _plays(table, person)
    link = _Link(person.key, here.id, table.id if table else None, seated, int(work.now) + LINK_HOURS * _HOUR)
    return f"{work.board_url}#link={_signer(record.link_key).dumps(msgspec.to_builtins(link))}"


def admit(work: UnitOfWork, token: str) -> Visitor:
    """Who has come with this link, and what he may look at now. Raises Refused."""
    person, link = _read(work, token)
    if work.now >= link.expires + _PUBLIC_HOURS * _HOUR:
        raise Refused(phrase("This link has expired. /board gives you a new one."), id="expired-link")
    here = watched = work.tx.places.get(link.place)
    table = work.table(game) if (game := link.game or here.game_id) else None
    if here.place.platform != TERMINAL:
        if table is None:
            raise Refused(phrase("That game is no longer kept."), id="no-game")
        if link.seated and not _plays(table, person):
            raise Refused(
                phrase("You no longer have a seat in this game. /board gives you a spectator's link."),
                id="lost-seat",
            )
        if here.record.private and person.key in table.record.homes:
            watched = work.tx.places.get(table.record.homes[person.key])
        table = successor(work, table, watched, person) or table
    return Visitor(
        person=person,
        place=here.place,
        language=here.record.language,
        games=tuple(game for game in (link.game, table and table.id) if game) if link.game else (),
        expired=work.now >= link.expires,
        stamp=stamp(table, person, here.record.language),
        watch=Watch(watched.id, watched.game_id, *((table.id, table.stored.version) if table else ())),
    )


def stamp(table: Table | None, person: Person, language: str) -> str:
    """It differs when his page should. A game's version would also tell of what a rival does in private."""
    if table is None:
        return language
    record = table.record
    seats = table.seating.playable_by(person)
    numbers = [record.decision_numbers.get(seat) for seat in seats]
    position = before_private_moves(table, next(iter(seats), None)) or table.stored.snapshot
    terms = record.holders, record.choices, record.unaccepted, record.proposal, table.over
    facts = msgspec.json.encode((language, table.id, numbers, terms, position))
    return hmac.digest(table.stored.key, b"page:" + facts, "sha256")[:12].hex()


def _read(work: UnitOfWork, token: str) -> tuple[Person, _Link]:
    try:
        # Until the signature is checked, this only says whose key to check it with.
        link = msgspec.convert(_signer("").loads_unsafe(token)[1], _Link)
        if link.person.isprintable() and (person := work.tx.people.by_key(link.person)):
            key = work.tx.people.get(person).link_key
            if key and _signer(key).dumps(_signer(key).loads(token)) == token:
                return person, link
    except (BadData, ValueError, RecursionError):
        pass
    raise Refused(phrase("This link does not work. /board gives you a new one."), id="bad-link")


def _plays(table: Table, person: Person) -> bool:
    return bool(table.seating.playable_by(person))
