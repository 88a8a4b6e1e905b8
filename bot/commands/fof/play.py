"""The commands that only Fields of Fire has."""

import dataclasses
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from bot.chat import Button, File, Guard
from bot.commands.actions import action_command, take
from bot.commands.call import Call, whole_number
from bot.commands.command import Command, Heading, Kind, Param, WithGame
from bot.games.fof.menus import set_up_subject
from bot.games.fof.parsing import parse, unit_named
from bot.games.fof.vocabulary import require_company
from bot.games.fof.wording import names
from bot.games.fof.wording.mission_log import log_sections, whole_log
from bot.games.fof.wording.modifiers import PAGE_LENGTH, Page, by_turn, follows_the_orders, pages, unveiled
from bot.games.presenter import Scene
from bot.narration.language import Say
from bot.tables.menus import paged
from bot.tables.panel import begins_with
from bot.tables.table import Table, decoder
from bot.tables.table_copy import TableCopy
from core.engine.decision import Action
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.campaign.tour import enemy_stays
from core.fof.charts.orders import OrderKind
from core.fof.charts.phases import PHASE_TITLES, Section, phase_of
from core.fof.charts.terms import US
from core.fof.events import AnyEvent
from core.fof.pace import PACE, TOGETHER
from core.fof.queries import why_not
from core.fof.questions import PASS
from core.fof.seats import COMMANDER
from core.fof.view import View

_GAME = "fof"
# Of the orders that one reason bars.
_MOST_NAMED = 4
_LAST_PAGE = 999


def _view(call: Call) -> View:
    view: View = call.table.game.view(None)
    return view


def _happened(table: Table) -> list[Event]:
    """What was hidden is told too, once the mission is over (F-GEN-5)."""
    view: View = table.game.view(None)
    if not table.over or enemy_stays(view.campaign, view.mission, view.winner):
        return table.events(table.history(), None)
    read = decoder(list[AnyEvent]).decode
    return unveiled([event for row in table.history() for event in read(row.entry.events)])


def set_up(call: Call, table: Table) -> None:
    table.require_not_over()
    if _view(call).phase is not Section.SET_UP:
        raise Refused(
            phrase("The mission has begun, so the set-up is fixed. /turn opens your panel."),
            id="set-up-fixed",
        )
    if call.words and call.words[0].lower() == PACE.name:
        return _change_pace(call, table)
    panel = call.panel()
    decision = table.decision(panel.seat)
    if decision is None and table.asides(panel.seat):
        if not call.words:
            return call.answer(panel.message(page=call.page))
        change = parse(_view(call), "setup", call.words)
        for seat in call.seats():
            if any(begins_with(option.action, change) for option in table.asides(seat)):
                return take(call, seat, [change])
        raise Refused(
            phrase("A leader places his own units and shares out their gear. /setup shows how."), "F-PACE-2"
        )
    if decision is None:
        raise Refused(phrase("The company commander makes the set-up. /map shows it."), id="not-your-move")
    if not call.words:
        return call.answer(panel.message(page=call.page))
    # The rules open one part of the set-up at a time. A typed change opens its own.
    change = parse(_view(call), "setup", call.words)
    opening, now_open = Action("setup", change.args[:1]), set_up_subject(decision.options)
    steps = [] if now_open == change.args[0] else [PASS, opening] if decision.option(PASS) else [opening]
    return take(call, panel.seat, steps if change == opening else [*steps, change])


def _change_pace(call: Call, table: Table) -> None:
    if COMMANDER not in call.seats():
        raise Refused(phrase("The company commander chooses the pace."), id="not-your-move")
    pace = call.choice(" ".join(call.words[1:]) or TOGETHER, list(PACE.values))
    note = phrase("The pace is now: {pace}.", pace=PACE.values[pace])
    table.rechoose({**table.record.choices, PACE.name: pace}, note)
    table.actors.add(call.person.key)
    call.note(note, call.button(phrase("Take turn"), "/turn", primary=True))


def why(call: Call) -> None:
    view, say = _view(call), call.say
    require_company(view)
    if not call.words:
        buttons = [Button(label, f"/why {tag}") for label, tag in _own_units(call)]
        return call.show(
            Scene(text=say(phrase("Which unit lacks the order that you want?")), buttons=buttons)
        )
    tag = unit_named(view, call.words)
    barred: dict[Phrase, list[tuple[OrderKind, Refused]]] = {}
    for kind, refusal in why_not(call.table.game.state, tag):
        barred.setdefault(refusal.reason, []).append((kind, refusal))
    lines = []
    for alike in barred.values():
        words = call.refusal(alike[0][1])
        kinds: tuple[Phrase | str, ...] = tuple(kind.label for kind, _ in alike)
        orders = kinds if len(kinds) <= _MOST_NAMED else (*kinds[:_MOST_NAMED], "…")
        lines.append(f"• {say(phrase('{name}: {what}', name=orders, what=words))}")
    text, navigation = _one_page(call, lines or [say(phrase("It can be given any order."))], f"/why {tag}")
    unit = view.unit(tag)
    title = phrase("Why not? {unit}", unit=names.described(unit) if unit else tag.upper())
    return call.show(Scene(title=say(title), text=text), navigation=navigation)


def _own_units(call: Call) -> Iterator[tuple[str, str]]:
    """Those that the acting HQ cannot reach come first."""
    view = _view(call)
    reached = view.impulse.in_contact if view.impulse else ()
    for unit in sorted(view.units, key=lambda unit: unit.tag in reached):
        if unit.side is US:
            yield call.say(names.described(unit)), unit.tag


def details(call: Call, table: Table) -> None:
    say = call.say
    latest = _view(call).turn
    turn = whole_number(call.words[0]) if call.words else latest
    if not 1 <= turn <= latest:
        raise Refused(phrase("The game has turns 1 to {latest}.", latest=latest), id="no-such-turn")
    book = call.outside(lambda: partial(_pages_of_turn, TableCopy.of(table), turn, say))
    openings = _openings(book)
    number = 1
    if "page" in call.keywords:
        number = min(max(call.page, 1), len(book))
    elif len(call.words) > 1:
        part = call.choice(call.words[1], ("results", *Section))
        wanted = {one for one in Section if one == part or (part == "results" and follows_the_orders(one))}
        number = next((n for n, page in enumerate(book, 1) if wanted.intersection(page.sections)), 1)
    buttons = [
        Button(say(PHASE_TITLES[phase]), f"/details {turn} page={page}")
        for phase, page in openings.items()
        if page != number
    ]
    navigation = []
    if number > 1 or turn > 1:
        earlier = (
            f"/details {turn} page={number - 1}" if number > 1 else f"/details {turn - 1} page={_LAST_PAGE}"
        )
        navigation.append(call.button(phrase("◂ Earlier"), earlier))
    if number < len(book) or turn < latest:
        later = f"/details {turn} page={number + 1}" if number < len(book) else f"/details {turn + 1} page=1"
        navigation.append(call.button(phrase("Later ▸"), later))
    title = phrase("Details of turn {turn} ({page}/{pages})", turn=turn, page=number, pages=len(book))
    text = book[number - 1].text or say(phrase("Nothing has happened yet."))
    call.show(Scene(title=say(title), text=text, buttons=buttons), navigation=navigation)


def _pages_of_turn(table: Table, turn: int, say: Say) -> Sequence[Page]:
    return pages(by_turn(_happened(table)).get(turn, []), say)


def _openings(book: Sequence[Page]) -> dict[str, int]:
    """The page on which each phase begins."""
    openings: dict[str, int] = {}
    for number, page in enumerate(book, 1):
        for section in page.sections:
            if section is not Section.SET_UP:
                openings.setdefault(phase_of(section), number)
    return openings


def mission_log(call: Call, table: Table) -> None:
    view, say = _view(call), call.say
    if call.words and call.choice(call.rest, ("download",)):
        text = call.outside(lambda: partial(_whole_log, TableCopy.of(table), say))
        call.show(Scene(text=say(phrase("The mission log, with every order and every card."))))
        call.messages[-1] = replace(call.messages[-1], file=File("mission-log.txt", text.encode()))
        return
    lines = []
    for section in log_sections(view, say):
        # A page never ends with a heading.
        heading, first, *rest = section.split("\n")
        lines += [f"\n{heading}\n{first}", *rest]
    text, navigation = _one_page(call, lines, "/mission_log")
    download = Button(say(phrase("Download")), "/mission_log download")
    call.show(Scene(title=say(phrase("Mission log")), text=text, buttons=[download]), navigation=navigation)


def _whole_log(table: Table, say: Say) -> str:
    return whole_log(table.game.view(None), _happened(table), say)


def _one_page(call: Call, lines: Sequence[str], command: str) -> tuple[str, Sequence[Button]]:
    """The page of the lines that the call asks for, and the button to the next."""
    texts = [""]
    for line in lines:
        if texts[-1] and len(texts[-1]) + len(line) >= PAGE_LENGTH:
            texts.append("")
        texts[-1] += f"{line}\n"
    shown, next_page = paged(texts, call.page, command, call.say, Guard(call.table.id), size=1)
    return shown[0].strip(), next_page


COMMANDS = (
    dataclasses.replace(
        action_command(
            "setup",
            phrase("Change the set-up before the mission begins"),
            [Param("change", phrase("A unit, controls, signals or company, and what to change"))],
            game=_GAME,
            heading=Heading.OWN_GAME,
        ),
        run=WithGame(set_up),
    ),
    action_command(
        "impulse",
        phrase("Begin the impulse of a platoon HQ or staff unit"),
        [Param("hq", phrase("Which HQ goes next"))],
        game=_GAME,
        heading=Heading.OWN_GAME,
    ),
    action_command(
        "ask",
        phrase("Ask the commander for fire, smoke, activation, commands or a new HQ"),
        [Param("need", phrase("fire or smoke and a card; activation; commands; or hq"))],
        game=_GAME,
        heading=Heading.OWN_GAME,
    ),
    Command(
        "why",
        phrase("Learn why a unit cannot be given an order"),
        Heading.OWN_GAME,
        why,
        [Param("unit", phrase("One of your units"), suggest=_own_units)],
        _GAME,
        looks_only=True,
    ),
    Command(
        "details",
        phrase("See each card drawn and each modifier"),
        Heading.OWN_GAME,
        WithGame(details),
        [Param("turn", phrase("The number of a turn"), Kind.NUMBER)],
        _GAME,
        looks_only=True,
    ),
    Command(
        "mission_log",
        phrase("Read or download the mission log"),
        Heading.OWN_GAME,
        WithGame(mission_log),
        [Param("how", phrase("download gives it as a file, with all the working"), choices=("download",))],
        _GAME,
        looks_only=True,
    ),
)
