"""The company's roster, step by step, as it is kept between two games (F-CAM-3, F-CAM-14)."""

from collections.abc import Sequence

from msgspec import Struct, field

from core.fof.charts.skills import PROMOTIONS, Skill
from core.fof.charts.terms import Experience, mixed_experience
from core.fof.charts.units import Rank
from core.fof.mission import UnitEntry
from core.fof.seats import SEATED_PLATOONS

# The commander's share of the points and spare steps. A leader's has his platoon's number.
COMMANDERS = 0
# The origin of a team that was made of a step with no unit.
SPARE = "spare"


class Man(Struct, frozen=True, omit_defaults=True):
    """One step."""

    level: Experience
    # The unit that it served in when the interval began, if any.
    home: str = ""
    replacement: bool = False
    promoted: bool = False
    # Whose it is to give out, while it has no unit.
    share: int = COMMANDERS


class Member(Struct, omit_defaults=True):
    """A unit of the company, whether or not it has any steps left."""

    tag: str
    entry: UnitEntry
    name: str
    # When it last took the field.
    experience: Experience
    men: list[Man]
    skills: list[Skill] = []
    # Those of its skills that were bought in this interval, and can still be given back.
    bought: list[Skill] = []
    in_reserve: bool = False
    # It missed the patrol whose points are being spent (F-CAM-10).
    stayed_behind: bool = False

    @property
    def full(self) -> int:
        return self.entry.type.steps

    @property
    def least(self) -> int:
        """The steps that it needs to take the field (F-CAM-2)."""
        return min(2, self.full)

    @property
    def fit(self) -> bool:
        return len(self.men) >= self.least

    @property
    def rank(self) -> Rank:
        return self.entry.type.rank

    @property
    def share(self) -> int:
        return self.entry.platoon if self.entry.platoon <= SEATED_PLATOONS else COMMANDERS

    @property
    def rebuilt(self) -> bool:
        return bool(self.men) and all(man.home != self.tag for man in self.men)

    def starts_at(self, man: Man) -> Experience:
        """A rebuilt HQ is Green, whoever fills it (F-CAM-2a)."""
        return Experience.GREEN if self.rank and man.home != self.tag else man.level

    def level_of(self, man: Man) -> Experience:
        return PROMOTIONS[self.starts_at(man)][0] if man.promoted else self.starts_at(man)

    def price(self, man: Man) -> int:
        return PROMOTIONS[self.starts_at(man)][1]

    def level_with(self, men: Sequence[Man]) -> Experience:
        return mixed_experience([self.level_of(man) for man in men])

    @property
    def level(self) -> Experience:
        """What it would be if play started now."""
        return self.level_with(self.men) if self.men else self.experience


class Company(Struct, omit_defaults=True):
    members: list[Member]
    # Steps that have no unit.
    pool: list[Man] = []
    # Away until the mission is over.
    guards: list[Man] = []
    # They go back to waiting between the games of a mission.
    runners: list[Man] = []
    # By share.
    points: list[int] = field(default_factory=lambda: [0] * (SEATED_PLATOONS + 1))
    names_used: int = 0

    def member(self, tag: str) -> Member | None:
        return next((member for member in self.members if member.tag == tag), None)

    @property
    def present(self) -> int:
        return sum(len(member.men) for member in self.members) + len(self.pool)

    @property
    def strength(self) -> int:
        return self.present + len(self.guards) + len(self.runners)

    @property
    def establishment(self) -> int:
        """The steps that it began the campaign with."""
        return sum(member.entry.steps or member.full for member in self.members)

    @property
    def skills(self) -> list[Skill]:
        return [skill for member in self.members for skill in member.skills]

    def new_name(self, names: Sequence[str]) -> str:
        """The next of the list that nobody bears. When the list runs out it starts again, with a number."""
        borne = {member.name for member in self.members}
        while True:
            lap, index = divmod(self.names_used, len(names))
            self.names_used += 1
            if (name := f"{names[index]} {lap + 1}" if lap else names[index]) not in borne:
                return name
