"""Taking a seat, and starting with those who have."""

from bot.chat import Button, Message
from bot.commands.accepting import answer_invitation
from bot.commands.actions import perform
from bot.commands.call import Call
from bot.commands.command import Command, Heading, InMenu, Param, WithGame
from bot.commands.seats import FIXED_PLAYERS, level_buttons, offer_seats
from bot.narration.layout import lines
from bot.narration.people import name_of
from bot.tables.counting import counts
from bot.tables.levels import has_levels
from bot.tables.opening import sit, start_if_ready
from bot.tables.set_up_wait import set_up_buttons, setting_up
from bot.tables.table import Table
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def tell_seat(call: Call, table: Table, *, chose: bool = True) -> None:
    seats = tuple(
        table.seating.title(seat) for seat, p in table.record.holders.items() if p.key == call.person.key
    )
    if table.started:
        words = phrase("You play {title} as: {seats}.", seats=seats, title=table.title(call.say))
        buttons = [call.button(phrase("Take turn"), "/turn", primary=True)]
        if setting_up(table):
            buttons = list(set_up_buttons(table, call.say))
    else:
        words = phrase(
            "You play {title} as: {seats}. It starts when the others have joined.",
            seats=seats,
            title=table.title(call.say),
        )
        buttons = (
            level_buttons(call) if has_levels(table.presenter) and not table.seating.every_side_manned else []
        )
        if len(table.record.seats) == 2:
            buttons.append(
                call.button(phrase("Play both sides"), f"/join {table.seating.empty[0].name} keep=yes")
            )
    if not chose:
        buttons.append(
            Button(call.say(phrase("Another scenario")), f"/scenarios {table.rules.name} replace=yes")
        )
    call.answer(Message(text=lines(call.say(words), _whose_result(call, table)), buttons=tuple(buttons)))


def _whose_result(call: Call, table: Table) -> str:
    """For someone who plays in another's stead."""
    owners = filter(None, map(table.record.owners.get, table.seating.seats_of(call.person)))
    other = next((each for each in owners if each.key != call.person.key), None)
    if other is None or not counts(table):
        return ""
    return call.say(phrase("The result goes to whoever first had the seat: {name}.", name=name_of(other)))


def join(call: Call, table: Table) -> None:
    table.require_not_over()
    record, mine = table.record, table.seating.seats_of(call.person)
    free = table.seating.open_to(call.person)
    if table.seating.has_yet_to_accept(call.person) and not call.words:
        return answer_invitation(call, table, agreed=True)
    if call.words:
        seat = call.seat_named(call.rest)
    elif mine and free and call.request.pressed and not table.started:
        seat = free[0]
    elif mine and not any(record.offered.get(seat) == call.person.key for seat in free):
        raise Refused(
            phrase("You already have a seat. To take another as well, name it: /join SEAT."),
            id="already-seated",
        )
    elif free:
        manned = {table.seating.side(seat) for seat in record.holders if seat not in record.offered}
        seat = min(
            free,
            key=lambda name: (
                table.seating.knows_too_much(call.person, name),
                record.offered.get(name) != call.person.key,
                table.seating.side(name) in manned,
            ),
        )
    else:
        raise Refused(
            phrase("Every seat is taken. You can follow the game with /map and /log."), id="no-free-seat"
        )
    title = table.seating.title(seat)
    if seat not in free and seat not in record.holders:
        raise Refused(FIXED_PLAYERS, id="rated-seat")
    if seat not in free:
        raise Refused(phrase("{seat} is taken. /status shows who sits where.", seat=title), id="seat-taken")
    if table.seating.knows_too_much(call.person, seat):
        raise Refused(
            phrase("You have seen the other side's secrets, so you cannot play {seat}.", seat=title),
            id="seen-secrets",
        )
    own = [name for name, holder in record.holders.items() if holder.key == call.person.key]
    keep = call.choice(call.keywords["keep"], ("yes", "no")) if "keep" in call.keywords else None
    if keep == "no" and table.started:
        raise Refused(phrase("The game has already started. /turn opens your panel."), id="already-started")
    if keep == "no":
        table.seating.vacate(own)
    elif keep is None and call.request.pressed and not table.started and _is_across(table, own, seat):
        return _ask_about_both_sides(call, table, seat)
    table.seating.note_acceptance(call.person.key)
    _take(call, table, seat)
    start_if_ready(table)
    return tell_seat(call, table)


def _take(call: Call, table: Table, seat: str) -> None:
    record, title = table.record, table.seating.title(seat)
    leaver = record.holders.get(seat) if seat in record.offered else None
    sit(table, seat, call.person, call.here.id)
    if leaver:
        news = phrase("{name} takes over: {seat}.", name=call.person.name, seat=title)
        offer_seats(call, table, news, *([] if leaver.is_forgotten or leaver.is_computer else [leaver]))
    if call.here.game_id == table.id:
        record.homes[call.person.key] = call.here.id
    if table.started and record.actions:
        table.note(phrase("{seat}: a new player takes over.", seat=title))


def _is_across(table: Table, own: list[str], seat: str) -> bool:
    return bool(own) and table.seating.side(seat) not in map(table.seating.side, own)


def _ask_about_both_sides(call: Call, table: Table, seat: str) -> None:
    title = table.seating.title(seat)
    call.note(
        phrase(
            "You already sit on the other side. If you play both, the game is friendly and does not count."
        ),
        call.button(phrase("Change to {seat}", seat=title), f"/join {seat} keep=no", primary=True),
        call.button(phrase("Play both sides"), f"/join {seat} keep=yes"),
    )


def start_game(call: Call, table: Table) -> None:
    call.seat()
    if setting_up(table):
        table.record.gone_on = True
        return call.note(phrase("The computer begins."))
    if table.started:
        if table.seating.cooperative:
            return perform(call, table, "start_game")
        raise Refused(phrase("The game has already started. /turn opens your panel."), id="already-started")
    table.require_not_over()
    if not table.seating.every_side_manned:
        raise Refused(
            phrase("Nobody sits on the other side yet. A friend can /join, or use /seat computer."),
            id="side-empty",
        )
    table.start()
    return tell_seat(call, table)


COMMANDS = (
    Command(
        "join",
        phrase("Take a seat in the game"),
        Heading.GAME,
        WithGame(join),
        [
            Param(
                "seat",
                phrase("Which seat"),
                suggest=lambda call: [(call.say(seat.title), seat.name) for seat in call.table.seating.empty],
            ),
            Param(
                "keep", phrase("Whether you keep the seat that you have"), keyword=True, choices=("yes", "no")
            ),
        ],
        menu=InMenu.GROUP,
    ),
    Command(
        "start_game",
        phrase("Begin now; empty seats fall to the commander"),
        Heading.GAME,
        WithGame(start_game),
    ),
)
