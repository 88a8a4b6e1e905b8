"""The public messages of a game: its lobby and its table. They are made from the spectator's view alone."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat import MAX_NAVIGATION, Button, Guard, Message, Person
from bot.narration.language import Say
from bot.narration.layout import lines, paragraphs
from bot.tables.club import rating_line
from bot.tables.counting import counting_line
from bot.tables.levels import has_computer
from bot.tables.seen_positions import game_seen_by
from bot.tables.series_lines import carried_line, overview_button, series_goes_on, series_line
from bot.tables.set_up_wait import WHY, set_up_buttons, setting_up
from bot.tables.table import Table
from bot.tables.wording import (
    chance_line,
    ending_line,
    ending_under_a_scene,
    seat_lines,
    turn_limit,
    waiting_line,
)
from core.engine.phrase import phrase


def lobby_message(table: Table, say: Say) -> Message:
    record, guard = table.record, Guard(table.id)
    scene = table.presenter.briefing(table.scenario, record.choices, say)
    terms = []
    if record.turn_limit_hours:
        terms.append(say(turn_limit(record.turn_limit_hours, record.reserve_hours)))
    if record.sides_by_lot:
        terms.append(say(phrase("The sides were drawn by lot.")))
    if counting := counting_line(table):
        terms.append(say(counting))
    state = ending_line(table, say) if table.over else seat_lines(table, say)
    extras = [replace(button, guard=guard) for button in scene.buttons if not record.actions]
    return Message(
        title=scene.title or table.title(say),
        text=paragraphs(scene.text, state, lines(*terms, chance_line(table, say, short=True))),
        # Once play has begun, the turn's message has the map.
        picture=None if table.started else scene.picture,
        buttons=() if table.over else (*_invitation_buttons(table, say), *_seat_buttons(table, say)),
        navigation=() if table.over else (*extras, *_lobby_buttons(table, say))[:MAX_NAVIGATION],
    )


def _invitation_buttons(table: Table, say: Say) -> tuple[Button, ...]:
    if not table.record.unaccepted:
        return ()
    return (
        Button(say(phrase("Accept")), "/agree yes game", Guard(table.id), primary=True),
        Button(say(phrase("Decline")), "/agree no game", Guard(table.id)),
    )


def _seat_buttons(table: Table, say: Say) -> tuple[Button, ...]:
    empty, guard = [] if table.record.rated else table.seating.empty, Guard(table.id)
    if len(table.record.seats) == 2 and len(empty) == 1 and not table.started:
        return (Button(say(phrase("Join")), "/join", guard, primary=True),)
    return tuple(
        Button(say(phrase("Join: {seat}", seat=seat.title)), f"/join {seat.name}", guard, primary=True)
        for seat in empty
    )


def _lobby_buttons(table: Table, say: Say) -> list[Button]:
    if table.started:
        return []
    guard, buttons = Guard(table.id), []
    if table.seating.every_side_manned:
        buttons.append(Button(say(phrase("Start now")), "/start_game", guard))
    elif has_computer(table.presenter):
        buttons.append(Button(say(phrase("Play the computer")), "/seat rival", guard))
    return [*buttons, Button(say(phrase("Cancel")), "/cancel", guard)]


def turn_message(table: Table, after: int, mentions: Sequence[Person], say: Say) -> Message:
    """The map and a report of the log entries after that number."""
    rows, guard = table.history(after), Guard(table.id)
    scene = table.presenter.turn_report(game_seen_by(table, None).view(None), table.events(rows, None), say)
    notes = lines(*(say(row.entry.note) for row in rows if row.entry.note))
    if table.over:
        state, buttons = _result(table, say), ending_buttons(table, say)
        if overview := overview_button(table, say):
            buttons = (overview, *buttons[1:])
        elif series_goes_on(table):
            buttons = buttons[1:]
    elif setting_up(table):
        state, buttons = lines(say(WHY), waiting_line(table, say)), set_up_buttons(table, say)
    else:
        state = lines(carried_line(table, say), waiting_line(table, say))
        buttons = (
            Button(say(phrase("Take turn")), "/turn", guard, primary=True),
            Button(say(table.presenter.hand_name), "/hand", guard),
            Button(say(phrase("More")), "/more", guard),
        )
    return Message(
        title=scene.title or table.title(say),
        text=paragraphs(scene.text, notes, state),
        mentions=tuple(person for person in mentions if not person.is_forgotten),
        picture=scene.picture,
        buttons=buttons,
        navigation=tuple(replace(button, guard=guard) for button in scene.buttons),
    )


def _result(table: Table, say: Say) -> str:
    luck = table.presenter.luck(table.events(table.history(), None), say)
    ending = table.record.ending
    counting = counting_line(table) if ending and ending.played_out else None
    return paragraphs(
        lines(
            ending_under_a_scene(table, say),
            series_line(table, say),
            rating_line(table, say),
            say(counting) if counting else "",
        ),
        lines(*luck),
        chance_line(table, say),
    )


def ending_buttons(table: Table, say: Say) -> tuple[Button, ...]:
    guard = Guard(table.id)
    again = phrase("Play again") if table.seating.cooperative else phrase("Swap sides")
    review = [Button(say(phrase("Review")), "/review", guard)] if table.rules.reviewer else []
    return (
        Button(say(again), "/rematch", guard, primary=True),
        Button(say(phrase("Replay")), "/replay", guard),
        *review,
        Button(say(phrase("More")), "/more", guard),
    )
