"""The game's menu. It offers each person only what he can do now."""

from bot.chat import Button, Guard
from bot.commands.after_game import can_be_played_again
from bot.commands.call import Call
from bot.commands.command import Command, Heading, WithGame
from bot.commands.hints import bars_hints
from bot.commands.looking import state_line
from bot.commands.seats import has_fixed_players, join_buttons
from bot.commands.standing_orders import orders_held
from bot.games.presenter import Scene
from bot.tables.levels import has_computer
from bot.tables.public_messages import ending_buttons
from bot.tables.reminders import ways_on
from bot.tables.series import campaign_of
from bot.tables.table import Table
from core.engine.phrase import phrase


def more(call: Call, table: Table) -> None:
    buttons = _looking(call, table)
    if table.over:
        buttons += _afterwards(call, table)
    elif call.seats():
        buttons += [*_playing(call, table), *_arranging(call, table)]
    else:
        buttons += join_buttons(call, table)
    # A page that was opened from a chat plays one game, and offers nothing of what the help leads to.
    onward = [] if call.request.on_page else [call.button(phrase("Help"), "/help")]
    scene = Scene(title=table.title(call.say), text=state_line(table, call), buttons=buttons)
    call.show(scene, navigation=onward)


def _looking(call: Call, table: Table) -> list[Button]:
    position = [(phrase("Since my last turn"), "/since"), (phrase("Map"), "/map"), (phrase("Log"), "/log")]
    position.append((phrase("Status"), "/status"))
    always = [(phrase("Briefing"), "/briefing"), (phrase("Rules"), "/rules")]
    if call.work.board_url:
        always.append((phrase("Open the board"), "/board"))
    if campaign_of(table):
        always.append((phrase("Campaign"), "/campaign"))
    return [call.button(*each) for each in (*(position if table.started else ()), *always)]


def _afterwards(call: Call, table: Table) -> list[Button]:
    buttons = []
    if table.started:
        again, *looks_back, _ = ending_buttons(table, call.say)
        buttons += [again] if call.seats() and can_be_played_again(table) else []
        buttons += [*looks_back, call.button(phrase("Export"), "/export")]
    return [*buttons, call.button(phrase("Statistics"), "/stats")]


def _playing(call: Call, table: Table) -> list[Button]:
    if not table.started:
        return []
    record, seat, buttons = table.record, call.seat(), []
    if orders_held(call):
        buttons.append(call.button(phrase("Standing orders"), "/standing"))
    buttons += call.panel(seat).flip_button()
    if table.decision(seat) and has_computer(table.presenter) and not bars_hints(table):
        buttons.append(call.button(phrase("Hint"), "/hint"))
    if call.person.key in record.seen:
        # A solo game asks nobody, so a doubled tap must not go back two rolls.
        once = Guard(table.id, table.seating.index(seat), record.decision_numbers.get(seat, 0))
        buttons.append(Button(call.say(phrase("Undo a roll")), "/undo roll", once))
        buttons.append(Button(call.say(phrase("Undo my turn")), "/undo turn", once))
    if table.rules.adjustments:
        buttons.append(call.button(phrase("Adjust"), "/adjust"))
    return buttons


def _arranging(call: Call, table: Table) -> list[Button]:
    seating = table.seating
    clock = (phrase("Resume"), "/resume") if table.record.paused else (phrase("Pause"), "/pause")
    ways = [
        (phrase("Reminders"), "/remind"),
        *([clock] if table.started else []),
        (phrase("Turn limit"), "/limit"),
        *([] if has_fixed_players(table) else [(phrase("Hand over seat"), "/seat")]),
        (phrase("Link another chat"), "/link"),
        (phrase("Resign"), "/resign ask") if table.started else (phrase("Cancel"), "/cancel"),
    ]
    others = [person for person in seating.humans() if person.key != call.person.key]
    if absent := next(filter(seating.is_away, others), None):
        ways += ways_on(table, absent)
    return [call.button(*way) for way in ways]


COMMANDS = (Command("more", phrase("Open the game's menu"), Heading.LOOK, WithGame(more), looks_only=True),)
