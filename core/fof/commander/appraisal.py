"""All that the commander makes of one view."""

from core.fof.commander.danger import Danger
from core.fof.commander.network import Network
from core.fof.commander.plans import PLANS
from core.fof.commander.survey import Survey
from core.fof.grid import Place
from core.fof.view import View


class Appraisal(Survey):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.danger = Danger(self)
        self.network = Network(self)
        self.plan = PLANS[view.mission.type](self)

    def importance(self, place: Place) -> float:
        """How much harm to the enemy on that card counts."""
        if self.plan.in_the_way(place):
            return 1.6
        return 1.0 if any(line.origin == place for line in self.view.fire) else 0.5

    @property
    def spendable(self) -> int:
        return self.view.impulse.spendable if self.view.impulse else 0
