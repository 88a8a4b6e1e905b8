"""Taps, messages and pings per turn, over whole games in which an agent's choices are made by buttons."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice

from bot.bench.figures import Figure
from bot.chat import Button, Guard, Message, Person, Place, Request
from bot.games.registry import PRESENTERS
from bot.service import Service
from bot.tables.unit_of_work import UnitOfWork
from core.engine.decision import Action
from core.fof.pace import TOGETHER
from core.fof.previews import OrderPreview
from core.m44.scenarios import whole_battles

_MOST_WAITS = 2


@dataclass
class Count:
    turns: int = 0
    taps: int = 0
    messages: int = 0
    pings: int = 0
    # By game and turn: how often play stopped for people who had not been called along with the last to act.
    waits: Counter[tuple[int, int]] = field(default_factory=Counter)
    # By seat: the orders that cost a command.
    orders: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Move:
    guard: Guard
    turn: int
    person: Person
    action: Action
    path: tuple[str, ...]
    seat: str
    awaited: frozenset[str]
    is_order: bool


class Group:
    """A different person in each seat."""

    def __init__(self, service: Service, name: str, count: Count) -> None:
        self._service, self._count = service, count
        self._place = Place("bench", name)

    def play(self, scenario: str, seats: list[str], agent: str) -> None:
        self._send(Person("bench", seats[0], seats[0]), f"/new {scenario}")
        for seat in seats[1:]:
            self._send(Person("bench", seat, seat), f"/join {seat}")
        self._collect()
        panel, last, called = Message(), None, frozenset(seats[:1])
        while move := self._service.transactions.run(lambda work: self._next_move(work, agent)):
            if move.seat not in called:
                self._count.waits[move.guard.game, move.turn] += 1
                called = move.awaited
            self._count.orders[move.seat] += move.is_order
            if last is None or last.person != move.person:
                panel = self._tap(move.person, Button("", "/turn", Guard(move.guard.game)))
            panel, last = self._reach(move, panel), move
            for message in self._collect():
                self._count.messages += 1
                self._count.pings += len(message.mentions)
        self._count.turns += last.turn if last else 0

    def _next_move(self, work: UnitOfWork, agent: str) -> Move | None:
        table = work.table(work.tx.places.enter(self._place, "en").game_id or 0)
        if table is None or table.over:
            return None
        decision, turn = table.decisions[0], table.game.turn
        view, person = table.game.view(decision.seat), table.seating.holder(decision.seat)
        action = table.rules.agents()[agent](f"{table.id} {turn}").choose(view, decision)
        option = next(
            each for each in table.presenter.arrange(view, decision.options) if each.action == action
        )
        assert person
        awaited = frozenset(each.seat for each in table.decisions)
        is_order = isinstance(option.preview, OrderPreview) and option.preview.cost > 0
        return Move(Guard(table.id), turn, person, action, option.path, decision.seat, awaited, is_order)

    def _reach(self, move: Move, panel: Message) -> Message:
        """Down the menus to the action's button, turning pages where it is not shown."""
        ways = [
            str(move.action),
            *(" ".join(("/turn", *move.path[:n])) for n in range(len(move.path), 0, -1)),
        ]
        for _ in range(50):
            shown = {button.command: button for button in panel.buttons}
            button = next((shown[way] for way in ways if way in shown), None)
            button = button or next((each for each in panel.navigation if "page=" in each.command), None)
            if button is None:
                break
            panel = self._tap(move.person, button)
            if button.command == ways[0]:
                return panel
        raise RuntimeError(f"no button leads to {move.action} from: {panel.text}")

    def _tap(self, person: Person, button: Button) -> Message:
        self._count.taps += 1
        return self._send(person, button.token, pressed=True)

    def _send(self, person: Person, text: str, *, pressed: bool = False) -> Message:
        return self._service.handle(
            Request(person=person, place=self._place, text=text, pressed=pressed)
        ).messages[0]

    def _collect(self) -> list[Message]:
        queued = self._service.take_outgoing(self._place)
        return [outgoing.message for outgoing in queued if not outgoing.edit]


def whole_games() -> list[tuple[str, list[str], list[str], str]]:
    """For each ruleset: its standard scenarios, their seats, and the agent that chooses."""
    fof = PRESENTERS["fof"].rules
    companies = [name for name, each in fof.builtin().items() if len(fof.seats(fof.setup(each, {}))) == 4]
    return [
        ("m44", list(whole_battles()), ["allies", "axis"], "greedy"),
        ("fof", companies, ["co", "plt1", "plt2", "plt3"], "computer"),
    ]


def per_turn(service: Service, scale: float) -> Iterator[Figure]:
    for ruleset, names, seats, agent in whole_games():
        for pace in ("", TOGETHER) if ruleset == "fof" else ("",):
            count = Count()
            for number, name in enumerate(islice(cycle(names), max(1, round(len(names) * scale)))):
                scenario = f"{ruleset} {name}" + (f" pace={pace}" if pace else "")
                Group(service, f"{ruleset}-{pace}{number}", count).play(scenario, seats, agent)
            title = f"{PRESENTERS[ruleset].title}, {len(seats)} players{f', {pace} pace' if pace else ''}"
            for what, total in (
                ("taps", count.taps),
                ("new public messages", count.messages),
                ("pings", count.pings),
            ):
                yield Figure(f"{title}: {what} a turn", total / count.turns, what.split()[-1])
            if count.orders.total():
                yield from _sharing(title, count, _MOST_WAITS if pace else None)


def _sharing(title: str, count: Count, most_waits: int | None) -> Iterator[Figure]:
    yield Figure(f"{title}: waits a turn", count.waits.total() / count.turns, "waits", most_waits)
    yield Figure(f"{title}: most waits in a turn", max(count.waits.values()), "waits", most_waits)
    for seat, orders in sorted(count.orders.items()):
        yield Figure(f"{title}: share of the orders, {seat}", 100 * orders / count.orders.total(), "%")
