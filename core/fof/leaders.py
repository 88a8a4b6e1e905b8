"""What a seat may do without being awaited, so that each leader has a part (F-PACE-2 to F-PACE-5)."""

from collections.abc import Collection, Iterator

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, counted, phrase
from core.fof.charts.agencies import Shell
from core.fof.charts.terms import ENEMY, US
from core.fof.charts.units import Kind, Rank
from core.fof.command.chain import spendable
from core.fof.events import CommandsPassed, LeaderDown, Requested, SetUpChanged
from core.fof.grid import Place, distance
from core.fof.orders.rally import lost
from core.fof.preparation.edits import Edit, edits
from core.fof.previews import Choice
from core.fof.referee import Referee
from core.fof.requests import Need, Request
from core.fof.seats import COMMANDER, LEADERS
from core.fof.state import State
from core.fof.steps import Impulse, SetUp
from core.fof.units.unit import Unit

# The menus of a leader's other requests, and of the commands that the commander can pass on.
MORE_REQUESTS, PASSING = "ask", "pass_on"
_OWN_EDITS = ("at", "all_at", "cover", "fpl", "give")


def asides(state: State, seat: str, others: Collection[str]) -> list[Option]:
    """`others` are the seats that somebody else plays."""
    if not state.stack:
        return []
    if seat == COMMANDER:
        return list(_passing(state, state.stack[-1], others))
    if COMMANDER not in others:
        return []
    if isinstance(state.stack[-1], SetUp):
        return [_editing(unit, edit) for unit in _platoon(state, seat) for edit in _own_edits(state, unit)]
    return list(_asking(state, seat)) if state.roster else []


def take_aside(referee: Referee, seat: str, action: Action) -> None:
    state = referee.state
    if seat == COMMANDER:
        _pass_commands(referee, LEADERS[action.args[0]], int(action.args[1]))
    elif action.verb == "setup":
        edit = next(edit for edit in edits(state, action.args[0]) if edit.words == action.args[1:])
        referee.tell(SetUpChanged(phrase("{subject}: {change}", subject=action.args[0], change=edit.label)))
        edit.make()
    else:
        request = next(request for request in _possible(state, seat) if _words(request) == action.args)
        _withdraw(state, request.platoon, request.need)
        state.requests.append(request)
        referee.tell(Requested(request))


def _platoon(state: State, seat: str) -> list[Unit]:
    return [unit for unit in state.side(US) if unit.seat == seat]


def _own_edits(state: State, unit: Unit) -> Iterator[Edit]:
    """Who belongs to the platoon, and what it is given, stay with the commander."""
    for edit in edits(state, unit.tag):
        taker = state.tagged(edit.words[-1]) if edit.words[0] == "give" else unit
        if edit.words[0] in _OWN_EDITS and taker and taker.seat == unit.seat:
            yield edit


def _editing(unit: Unit, edit: Edit) -> Option:
    action = Action("setup", (unit.tag, *edit.words))
    return Option(action, (unit.tag, *edit.words[:-1]), preview=Choice(edit.label, unit.tag, edit.at))


def _words(request: Request) -> tuple[str, ...]:
    return (str(request.need), str(request.at)) if request.at else (str(request.need),)


def _asking(state: State, seat: str) -> Iterator[Option]:
    """The likeliest request of each kind takes one tap."""
    made = {_words(request) for request in state.open_requests if request.platoon == LEADERS[seat]}
    needs = set()
    for request in _possible(state, seat):
        likeliest = request.need not in needs and request.need is not Need.COMMANDS
        needs.add(request.need)
        if _words(request) not in made:
            label = phrase("📻 Ask for {what}", what=request.what)
            path = () if likeliest else (MORE_REQUESTS,)
            yield Option(Action("ask", _words(request)), path, preview=Choice(label))


def _possible(state: State, seat: str) -> Iterator[Request]:
    platoon, units = LEADERS[seat], _platoon(state, seat)
    if not units:
        return
    stock = {shell for support in state.support for shell, left in support.missions.items() if left}
    mortars = any(unit.type.mortar_section for unit in state.side(US))
    spotted = {enemy.at for enemy in state.side(ENEMY) if enemy.spotted}
    held = {unit.at for unit in units}
    firing = {pdf.origin for pdf in state.pdfs if pdf.side is ENEMY and pdf.target in held}

    def urgency(place: Place) -> tuple[bool, int, Place]:
        return place not in firing, min(distance(place, at) for at in held), place

    hostile = (card.at for card in state.cards if card.unspotted or card.at in spotted)
    for place in sorted((at for at in hostile if not state.at(at, US)), key=urgency):
        if place in spotted and (mortars or stock & {Shell.HE, Shell.SALVO}):
            yield Request(platoon, Need.FIRE, state.turn, place)
        if Shell.WP in stock:
            yield Request(platoon, Need.SMOKE, state.turn, place)
    if leading(state).get(platoon):
        yield Request(platoon, Need.ACTIVATION, state.turn)
    if any(line.platoon == platoon for line in lost(state, Kind.PLATOON_HQ)):
        yield Request(platoon, Need.HQ, state.turn)
    yield Request(platoon, Need.COMMANDS, state.turn)


def _withdraw(state: State, platoon: int, need: Need) -> None:
    state.requests = [one for one in state.open_requests if (one.platoon, one.need) != (platoon, need)]


def _passing(state: State, step: object, others: Collection[str]) -> Iterator[Option]:
    if not isinstance(step, Impulse) or step.hq is not None or step.passed_to:
        return
    for seat, platoon in LEADERS.items():
        for number in (
            range(spendable(state, step), 0, -1) if seat in others and _platoon(state, seat) else ()
        ):
            label: Phrase = counted(
                "Pass {n} command to platoon {platoon}",
                "Pass {n} commands to platoon {platoon}",
                number,
                platoon=platoon,
            )
            yield Option(Action("choose", (seat, str(number))), (PASSING,), True, Choice(label))


def _pass_commands(referee: Referee, platoon: int, number: int) -> None:
    impulse = referee.state.impulse
    assert impulse
    impulse.passed_to, impulse.kept, impulse.commands = platoon, impulse.commands - number, number
    _withdraw(referee.state, platoon, Need.COMMANDS)
    referee.tell(CommandsPassed(platoon, number))


def leading(state: State) -> dict[int, bool]:
    """For each leader's platoon that has an HQ, whether that is on its command side."""
    return {u.platoon: not u.flipped for u in state.units if u.rank is Rank.PLATOON and u.seat != COMMANDER}


def tell_of_fallen_leaders(referee: Referee, before: dict[int, bool]) -> None:
    now = leading(referee.state)
    for platoon, was_leading in before.items() if not referee.state.winner else ():
        if platoon not in now or (was_leading and not now[platoon]):
            referee.tell(LeaderDown(platoon, lost=platoon not in now))
