"""`/forget`: removing all that is stored about a person."""

from bot.chat import FORGOTTEN, Button, Message, Person
from bot.commands.call import Call
from bot.commands.command import Command, Heading
from bot.commands.decks.public_actions import forget_in_a_deck
from bot.commands.seats import leave, offer_seats
from bot.narration.language import Say
from bot.store.private_chats import forget_chat
from bot.store.records import EndedBy
from bot.tables.conceding import concede
from bot.tables.consent import parties
from bot.tables.series import forget_in_series
from bot.tables.table import Table
from core.engine.phrase import phrase

# In one transaction, which then takes about as long as a tap.
_GAMES_AT_ONCE = 2


def forget(call: Call) -> None:
    if call.words != ["yes"]:
        question = phrase(
            "This removes your name, id and settings from every game and deck, for good. Your seats in "
            "running games go on offer, and games in which you are the only player are closed. Go ahead?"
        )
        clocks = phrase("You leave any tournament, and forfeit games against the clock, such as rated ones.")
        files = phrase("The scenarios and decks in your private chat with me are deleted.")
        yes = Button(call.say(phrase("Yes, forget me")), "/forget yes")
        text = " ".join(map(call.say, (clocks, files, question)))
        return call.answer(Message(text=text, buttons=(yes,), secret=True))
    if _forget_in_games(call) or _forget_in_a_series(call) or forget_in_a_deck(call):
        call.unfinished = True
        return None
    call.tx.challenges.forget(call.person)
    call.tx.results.forget(call.person)
    call.tx.clubs.forget(call.person)
    call.tx.ratings.forget(call.person)
    call.tx.people.forget(call.person)
    # On Telegram, his private chat has his own id.
    for chat in (call.person.id, call.here.place.chat):
        forget_chat(call.tx.connection, call.person.platform, chat)
    return call.answer(
        Message(text=call.say(phrase("You are forgotten. Messages already posted stay in the chat.")))
    )


def _forget_in_games(call: Call) -> bool:
    """Gives whether any were left."""
    ids = call.tx.games.take_players_games(call.person.key, _GAMES_AT_ONCE)
    for table in filter(None, map(call.work.table, ids)):
        _forget_his_chat(call, table)
        _forget_at(call, table)
        _forget_in_title(call, table)
        # First, so that a forfeited game can say what it means for its series.
        if table.record.series:
            forget_in_series(call.work, table.record.series, call.person)
        call.work.put_away(table)
    return bool(ids)


def _forget_in_a_series(call: Call) -> bool:
    """A series outlasts its games where the operator has old ones removed, and so do its results."""
    for series_id in call.tx.series.naming(call.person.key) or call.tx.results.series_of(call.person):
        forget_in_series(call.work, series_id, call.person)
        call.tx.results.forget(call.person, series_id)
        return True
    return False


def _forget_his_chat(call: Call, table: Table) -> None:
    """If he played from a private one, where nobody else can be seated. The chat he speaks in comes last."""
    if home_id := table.record.homes.get(call.person.key):
        home = call.tx.places.get(home_id).place
        if home.chat_key != call.here.place.chat_key:
            forget_chat(call.tx.connection, home.platform, home.chat)


def _forget_in_title(call: Call, table: Table) -> None:
    """A thread that the bot opened is named after its players, as they were called then."""
    place = call.tx.places.get(table.stored.place_id)
    if place.record.made_by_bot:
        place.record.title = table.title(Say(place.record.language))
        call.tx.places.save(place)


def _forget_at(call: Call, table: Table) -> None:
    """A nameless stand-in keeps the seat, so that the game's record stays whole."""
    record, key = table.record, call.person.key
    seats = [seat for seat, holder in record.holders.items() if holder.key == key]
    side = table.seating.side_of(call.person)
    if side and record.reserve_hours and not table.over and [p.key for p in parties(table, side)] == [key]:
        concede(table, side, EndedBy.FORFEIT)
    for seat, owner in record.owners.items():
        if owner.key == key:
            record.owners[seat] = Person(FORGOTTEN, seat, "")
    if not table.over and not table.started:
        leave(table, seats)
    elif seats:
        stand_in = Person(FORGOTTEN, seats[0], "")
        record.holders.update(dict.fromkeys(seats, stand_in))
        if not table.over and all(person.is_forgotten for person in table.seating.humans()):
            table.end(EndedBy.CLOSING)
        elif not table.over:
            record.offered.update(dict.fromkeys(seats, ""))
            offer_seats(call, table, phrase("A player has left. Anyone may take the seat."))
    for by_person in (record.homes, record.seen, record.waits):
        by_person.pop(key, None)
    record.offered = {seat: heir for seat, heir in record.offered.items() if heir != key}
    record.lenders = {seat: lender for seat, lender in record.lenders.items() if lender != key}
    record.told = [other for other in record.told if other != key]
    record.away = [other for other in record.away if other != key]
    record.host = "" if record.host == key else record.host
    record.proposal = None
    record.card_notes.clear()


COMMANDS = (
    Command(
        "forget", phrase("Remove all that I have stored about you"), Heading.SETTINGS, forget, anywhere=True
    ),
)
