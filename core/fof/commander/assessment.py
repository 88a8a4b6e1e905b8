"""All that the commander makes of one view."""

from core.fof.commander.danger import Danger
from core.fof.commander.network import Network
from core.fof.commander.option_value import Rating
from core.fof.commander.plans import PLANS
from core.fof.commander.situation import Situation
from core.fof.grid import Place
from core.fof.view import View


class Assessment(Situation):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.danger = Danger(self)
        self.network = Network(self)
        self.plan = PLANS[view.mission.type](self)
        # What it gives these units to go to that card.
        self.journeys: dict[tuple[tuple[str, ...], Place], list[Rating]] = {}
        self._targets: dict[tuple[Place, int], float] = {}

    def best_target(self, place: Place, cards: int) -> float:
        """The importance of the best target within that range of a card."""
        if (place, cards) not in self._targets:
            targets = (target for target in self.hostile_cards if self.reaches(place, target, cards))
            self._targets[place, cards] = max(map(self.importance, targets), default=0.0)
        return self._targets[place, cards]

    def importance(self, place: Place) -> float:
        """How much harm to the enemy on that card counts."""
        if self.plan.in_the_way(place):
            return 1.6
        return 1.0 if any(line.origin == place for line in self.view.fire) else 0.5

    @property
    def spendable(self) -> int:
        return self.view.impulse.spendable if self.view.impulse else 0
