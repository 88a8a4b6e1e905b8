"""What a place, its admins and each person decide: language, channels, and being forgotten."""

from bot.chat import FORGOTTEN, Button, Message, Person
from bot.commands.call import Call
from bot.commands.command import Command, Param, Shelf
from bot.commands.decks.table import forget_in_decks
from bot.commands.seats import leave, offer_seats
from bot.narration.language import Say, languages
from bot.presenters.presenter import Scene
from bot.store.records import EndedBy
from bot.tables.reports import lines
from bot.tables.table import Table
from core.engine.names import find
from core.engine.phrase import counted, phrase
from core.engine.refusal import Refused

# Each catalogue translates this as the name of its own language.
_OWN_NAME = phrase("English")


def language(call: Call) -> None:
    own_names = {code: Say(code)(_OWN_NAME) for code in languages()}
    if not call.words:
        buttons = (Button(name, f"/language {code}") for code, name in own_names.items())
        return call.note(phrase("Which language shall I speak here?"), *buttons)
    named = [(name, code) for code, own_name in own_names.items() for name in (code, own_name)]
    call.here.record.language = code = find(call.rest, named, phrase("language"))
    call.tx.places.save(call.here)
    call.say = Say(code)
    call.changed()
    return call.note(phrase("From now on I speak English here."))


def admin(call: Call) -> None:
    place = call.request.place
    if not call.request.admin:
        raise Refused(phrase("Only an admin of this server or group can change where and how I play."))
    decided, channel = call.tx.places.community(place), (place.chat, place.topic)
    if call.words:
        match call.choice(call.rest, _ADMIN_CHOICES):
            case "here":
                decided.channels = [*(other for other in decided.channels if other != channel), channel]
            case "not-here":
                if decided.channels in ([], [channel]):
                    raise Refused(phrase("First choose where I do play: type /admin here in that channel."))
                decided.channels = [other for other in decided.channels if other != channel]
            case "everywhere":
                decided.channels = []
            case choice:
                decided.only_admins_reset_decks = choice == "decks-admins"
        call.tx.places.save_community(place, decided)
        call.changed()
    if not decided.channels:
        where = phrase("I play in every channel.")
    elif decided.allows(place):
        where = counted(
            "I play only here.", "I play in {n} chosen channels, and this is one.", len(decided.channels)
        )
    else:
        where = phrase("I play only in the chosen channels, and this is not one.")
    if decided.only_admins_reset_decks:
        decks, switch = (
            phrase("Only admins may reset decks."),
            (phrase("Anyone may reset decks"), "decks-anyone"),
        )
    else:
        decks, switch = phrase("Anyone may reset decks."), (phrase("Only admins reset decks"), "decks-admins")
    ways = [
        (phrase("Choose this channel"), "here"),
        (phrase("Not this channel"), "not-here"),
        (phrase("Play everywhere"), "everywhere"),
        switch,
    ]
    buttons = [Button(call.say(label), f"/admin {word}") for label, word in ways]
    call.show(Scene(text=lines(call.say(where), call.say(decks)), buttons=buttons))


def forget(call: Call) -> None:
    if call.words != ["yes"]:
        question = phrase(
            "This removes your name, id and settings from every game and deck, for good. Your seats in "
            "running games go on offer, and games in which you are the only player are closed. Go ahead?"
        )
        return call.note(question, Button(call.say(phrase("Yes, forget me")), "/forget yes"), secret=True)
    for stored in call.tx.games.of_person(call.person.key, finished_too=True):
        table = call.sitting.table(stored.id)
        assert table
        _forget_at(call, table)
        call.sitting.put_away(table)
    forget_in_decks(call)
    call.tx.people.forget(call.person)
    call.changed()
    return call.answer(
        Message(text=call.say(phrase("You are forgotten. Messages already posted stay in the chat.")))
    )


def _forget_at(call: Call, table: Table) -> None:
    """A nameless stand-in keeps the seat, so that the game's record stays whole."""
    record, key = table.record, call.person.key
    seats = [seat for seat, holder in record.holders.items() if holder.key == key]
    table.changed = True
    if not table.over and not table.started:
        leave(table, seats)
    elif seats:
        stand_in = Person(FORGOTTEN, seats[0], "")
        record.holders.update(dict.fromkeys(seats, stand_in))
        if not table.over and all(person.is_forgotten for person in table.seating.humans()):
            table.end(EndedBy.CLOSING)
        elif not table.over:
            record.offered.update(dict.fromkeys(seats, ""))
            offer_seats(call, table, seats, phrase("A player has left. Anyone may take the seat."))
    for by_person in (record.homes, record.seen, record.waits):
        by_person.pop(key, None)
    record.offered = {seat: heir for seat, heir in record.offered.items() if heir != key}
    record.lenders = {seat: lender for seat, lender in record.lenders.items() if lender != key}
    record.told = [other for other in record.told if other != key]
    record.away = [other for other in record.away if other != key]
    record.host = "" if record.host == key else record.host
    record.proposal = None


_ADMIN_CHOICES = ("here", "not-here", "everywhere", "decks-admins", "decks-anyone")

COMMANDS = (
    Command(
        "language",
        phrase("Choose the language that I speak here"),
        Shelf.SETTINGS,
        language,
        [Param("language", phrase("A language's code"), choices=languages())],
    ),
    Command(
        "admin",
        phrase("For admins: choose my channels, and who may reset decks"),
        Shelf.SETTINGS,
        admin,
        [Param("setting", phrase("What to change"), choices=_ADMIN_CHOICES)],
    ),
    Command("forget", phrase("Remove all that I have stored about you"), Shelf.SETTINGS, forget),
)
