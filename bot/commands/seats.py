"""Keeping a game going when a player cannot: handing over, sharing and replacing seats."""

from bot.chat import Button, Guard, Message, Person
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param, WithGame
from bot.commands.refusal_with_buttons import RefusedWithButtons
from bot.games.presenter import Scene
from bot.narration.language import Say
from bot.store.records import EndedBy
from bot.tables.counting import counts
from bot.tables.levels import DEFAULT_LEVEL, LEVELS, computer_for, has_computer, has_levels
from bot.tables.opening import sit, start_if_ready
from bot.tables.series import in_tournament
from bot.tables.table import Table
from bot.tables.waits import stays_away, welcome_back
from bot.tables.wording import seat_lines
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

FIXED_PLAYERS = phrase("This game is rated, so its players are fixed.")


def has_fixed_players(table: Table) -> bool:
    """A stand-in would earn a rating or a trophy for someone else."""
    return table.record.rated or in_tournament(table)


def seat(call: Call, table: Table) -> None:
    table.require_not_over()
    if has_fixed_players(table):
        pause = [call.button(phrase("Ask for a pause"), "/pause")] if table.record.reserve_hours else []
        if table.record.rated:
            raise RefusedWithButtons(FIXED_PLAYERS, *pause, id="rated-seat")
        why = phrase("This game is part of a tournament, so its players are fixed.")
        raise RefusedWithButtons(why, *pause, id="tournament-seat")
    if not call.words:
        return _menu(call, table)
    _WAYS[call.choice(call.words.pop(0), list(_WAYS))](call, table)
    return None


def _menu(call: Call, table: Table) -> None:
    record, seating = table.record, table.seating
    side, mine = seating.side(call.seat()), seating.seats_of(call.person)
    buttons = [call.button(phrase("Offer my seat to anyone"), "/seat give")]
    if len(seating.humans(side)) > 1:
        buttons.append(call.button(phrase("Let my team play for me"), "/seat share"))
    if {*record.offered, *record.shared}.intersection(mine) or seating.is_away(call.person):
        buttons.append(call.button(phrase("Keep my seat to myself"), "/seat keep"))
    buttons += join_buttons(call, table)
    if has_computer(table.presenter):
        buttons += [
            call.button(phrase("Computer plays {seat}", seat=seating.title(name)), f"/seat computer {name}")
            for name in mine
            if any(other != name and not holder.is_computer for other, holder in record.holders.items())
        ]
    call.show(Scene(title=call.say(phrase("Seats")), text=seat_lines(table, call.say), buttons=buttons))


def join_buttons(call: Call, table: Table) -> list[Button]:
    """One for each seat that the speaker could take, and does not play already."""
    seating = table.seating
    mine = seating.seats_of(call.person)
    titles = {name: seating.title(name) for name in seating.joinable_by(call.person) if name not in mine}
    return [
        call.button(
            phrase("Take back {seat}", seat=title)
            if table.record.lenders.get(name) == call.person.key
            else phrase("Join: {seat}", seat=title),
            f"/join {name}",
        )
        for name, title in titles.items()
    ]


def _own_seats(call: Call, table: Table) -> list[str]:
    call.seat()
    return [name for name, holder in table.record.holders.items() if holder.key == call.person.key]


def _give(call: Call, table: Table) -> None:
    if call.rest.casefold() == "computer":
        call.words.clear()
        return _computer(call, table)
    seats = _own_seats(call, table)
    if not table.started:
        leave(table, seats)
        return call.note(phrase("You have left the game."))
    heir = call.person_named(call.rest) if call.words else None
    for name in seats:
        table.record.offered[name] = heir.key if heir else ""
    words = phrase("{name} offers a seat in this game.", name=call.person.name)
    offer_seats(call, table, words, *([heir] if heir else []))
    return call.note(phrase("You keep playing until someone takes the seat. /seat keep withdraws the offer."))


def leave(table: Table, seats: list[str]) -> None:
    """Before the start nobody has seen a secret, so a seat is simply free again."""
    table.seating.vacate(seats)
    if not table.seating.humans():
        table.end(EndedBy.CLOSING)


def offer_seats(call: Call, table: Table, words: Phrase, *mentions: Person) -> None:
    """Tell the chat, with a button for each seat that is on offer. An earlier offer loses its own."""
    seats = list(table.record.offered)

    def offer(say: Say) -> Message:
        labels = {name: phrase("Join: {seat}", seat=table.seating.title(name)) for name in seats}
        buttons = (
            Button(say(label), f"/join {name}", Guard(table.id), True) for name, label in labels.items()
        )
        return Message(text=say(words), mentions=mentions, buttons=tuple(buttons))

    # A slot of its own, so that no reminder takes its buttons away.
    call.work.post(table, offer, "offer")


def _share(call: Call, table: Table) -> None:
    table.record.shared = sorted({*table.record.shared, call.seat(), *table.seating.seats_of(call.person)})
    call.note(phrase("Your teammates may now play for you. /seat keep ends that."))


def _keep(call: Call, table: Table) -> None:
    call.seat()
    mine, record = table.seating.seats_of(call.person), table.record
    if stays_away(table, call.person.key):
        raise Refused(
            phrase("You have come back once already, so you count as away until you finish your move."),
            id="still-away",
        )
    if record.offered.keys() & mine:
        record.offered = {name: heir for name, heir in record.offered.items() if name not in mine}
        offer_seats(call, table, phrase("{name} plays on after all.", name=call.person.name))
    record.shared = [name for name in record.shared if name not in mine]
    if table.seating.is_away(call.person):
        welcome_back(table, call.person.key, call.now)
    call.note(phrase("Your seat is yours alone."))


def _abandoned_seat(call: Call, table: Table) -> str:
    """Another's seat that the speaker may dispose of: its player is away, or the speaker is an admin."""
    if not call.words:
        raise Refused(phrase("Name the seat too. /status shows who sits where."), id="missing-seat")
    name = call.seat_named(call.rest)
    # In a game of his own that counts, an admin is a player like any other.
    at_stake = table.started and counts(table) and table.seating.side_of(call.person)
    if at_stake or not call.presides():
        call.seat()
        if not table.seating.is_absent(name):
            raise Refused(
                phrase(
                    "The player of {seat} does not count as away. That takes three unanswered reminders or "
                    "the turn limit; an admin who is not playing can do it sooner.",
                    seat=table.seating.title(name),
                ),
                id="not-away",
            )
    return name


def _seats_with(table: Table, name: str) -> list[str]:
    """That seat and all others in which its player sits."""
    holder = table.seating.holder(name)
    return [other for other, person in table.record.holders.items() if holder and person.key == holder.key]


def _replace(call: Call, table: Table) -> None:
    name = _abandoned_seat(call, table)
    seats = _seats_with(table, name) or [name]
    table.record.offered.update(dict.fromkeys(seats, ""))
    offer_seats(call, table, phrase("This game needs a player. Anyone may take the seat."))
    call.note(phrase("The seat is on offer. Its player can still come back until someone takes it."))


def _wait(call: Call, table: Table) -> None:
    holder = table.seating.holder(_abandoned_seat(call, table))
    if holder:
        welcome_back(table, holder.key, call.now, afresh=True)
    call.note(phrase("The game waits, and the reminders start again."))


def _computer(call: Call, table: Table) -> None:
    level = call.words.pop().lower() if call.words and call.words[-1].lower() in LEVELS else DEFAULT_LEVEL
    player, record = computer_for(table.presenter, level), table.record
    if not call.words:
        seats = _seats_for_the_computer(call, table)
    elif (name := call.seat_named(call.rest)) in table.seating.seats_of(call.person) or (
        not table.started and name not in record.holders and call.seat()
    ):
        seats = [name]
    else:
        seats = _seats_with(table, _abandoned_seat(call, table))
    if set(seats) <= set(table.seating.seats_of(call.person)):
        table.seating.note_acceptance(call.person.key)
    for name in seats:
        lender = table.seating.holder(name) if table.started else None
        lent_before = record.lenders.get(name)
        sit(table, name, player, call.here.id)
        if lender:
            record.lenders[name] = lent_before or lender.key
            table.note(phrase("The computer takes over {seat}.", seat=table.seating.title(name)))
    if not table.seating.humans():
        raise Refused(
            phrase("That would leave nobody but the computer. End the game with /cancel instead."),
            id="only-computer-left",
        )
    start_if_ready(table)
    titles = tuple(map(table.seating.title, seats))
    playing = table.started and table.seating.seats_of(call.person)
    buttons = [call.button(phrase("Take turn"), "/turn")] if playing else join_buttons(call, table)
    call.note(phrase("The computer plays {seats}.", seats=titles), *buttons)


def _rival(call: Call, table: Table) -> None:
    """For a lobby's buttons, which must give away nobody's seat if they are tapped late."""
    call.seat()
    if table.started:
        raise Refused(phrase("The game has already started. /turn opens your panel."), id="already-started")
    if not call.words and has_levels(table.presenter):
        return call.note(phrase("How well shall the computer play?"), *level_buttons(call))
    return _computer(call, table)


def level_buttons(call: Call) -> list[Button]:
    return [
        call.button(phrase("Computer: {level}", level=level.title), f"/seat rival {name}")
        for name, level in LEVELS.items()
    ]


def _seats_for_the_computer(call: Call, table: Table) -> list[str]:
    """In a lobby, the side where nobody sits; in a running game, the speaker's own seats."""
    own = _own_seats(call, table)
    if table.started:
        return own
    unmanned = [
        side for side in table.seating.sides if not table.seating.holders(table.seating.of_side(side))
    ]
    return [each.name for each in table.seating.empty if each.side in unmanned or not unmanned]


_WAYS = {
    "give": _give,
    "share": _share,
    "keep": _keep,
    "replace": _replace,
    "wait": _wait,
    "computer": _computer,
    "rival": _rival,
}

COMMANDS = (
    Command(
        "seat",
        phrase("Hand over or share your seat, or replace a player who is away"),
        Heading.GROUP,
        WithGame(seat),
        [
            Param("what", phrase("What to do"), choices=tuple(_WAYS)),
            Param("whom", phrase("The seat, or whom to give yours to")),
        ],
    ),
)
