"""A game in progress: the one place where actions are checked and applied."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from core.engine.chance import Chance
from core.engine.decision import Action, Decision
from core.engine.event import Event
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.engine.ruleset import Result, Ruleset, StateT, ViewT

StandingOrders = Mapping[str, Mapping[str, str]]


class Game(Generic[StateT, ViewT]):
    """Chance and standing orders live beside the state, because undo must restore neither."""

    def __init__(
        self,
        rules: Ruleset[Any, StateT, ViewT],
        state: StateT,
        chance: Chance,
        standing: StandingOrders | None = None,
        *,
        decisions: Sequence[Decision] | None = None,
    ) -> None:
        """`decisions` are those of this very state, if the caller has them already."""
        self.rules = rules
        self.state = state
        self.chance = chance
        self.standing: StandingOrders = {} if standing is None else standing
        # Set once something has been rolled, drawn or shown.
        self.committed = False
        # The answers that nobody was asked for, since the last action.
        self.unasked: list[Action] = []
        self._decisions = decisions

    @classmethod
    def start(
        cls,
        rules: Ruleset[Any, StateT, ViewT],
        setup: object,
        chance: Chance,
        standing: StandingOrders | None = None,
    ) -> "tuple[Game[StateT, ViewT], list[Event]]":
        state, events = rules.start(setup, chance)
        game = cls(rules, state, chance, standing)
        return game, events + game.settle()

    @property
    def decisions(self) -> Sequence[Decision]:
        if self._decisions is None:
            self._decisions = self.rules.decisions(self.state)
        return self._decisions

    @property
    def result(self) -> Result | None:
        return self.rules.result(self.state)

    @property
    def turn(self) -> int:
        return self.rules.turn(self.state)

    def decision(self, seat: str) -> Decision | None:
        for decision in self.decisions:
            if decision.seat == seat:
                return decision
        return None

    def view(self, seat: str | None, *, aloud: bool = False) -> ViewT:
        return self.rules.view(self.state, seat, aloud=aloud)

    def act(self, seat: str, action: Action) -> list[Event]:
        """Take a listed action and run on to the next real decision. Anything else is refused."""
        decision = self.decision(seat)
        option = decision.option(action) if decision else None
        planning = self.rules.planning
        if option is None and planning and planning.is_aside(self.state, seat, action):
            return self._apply(seat, action) + self.settle()
        if option is None:
            if self.result:
                raise Refused(phrase("The game is over. Start another with /new."), id="game-over")
            raise self.rules.explain(self.state, seat, action)
        self.committed |= option.commits
        return self._apply(seat, action) + self.settle()

    def adjust(self, words: Sequence[str]) -> list[Event]:
        self._decisions = None
        return self.rules.adjust(self.state, words, self.chance) + self.settle()

    def settle(self) -> list[Event]:
        """Answer every question that has one answer, or that a standing order covers."""
        events: list[Event] = []
        self.unasked = []
        while answer := self._foregone_answer():
            self.unasked.append(answer[1])
            events += self._apply(*answer)
        return events

    def _foregone_answer(self) -> tuple[str, Action] | None:
        for decision in self.decisions:
            if decision.foregone:
                return decision.seat, decision.options[0].action
            if action := self.rules.automatic(self.state, decision, self.standing.get(decision.seat, {})):
                return decision.seat, action
        return None

    def _apply(self, seat: str, action: Action) -> list[Event]:
        counter = self.chance.counter
        self._decisions = None
        events = self.rules.apply(self.state, seat, action, self.chance)
        if not self.committed:
            self.committed = self.chance.counter != counter or any(event.reveals for event in events)
        return events
