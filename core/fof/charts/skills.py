"""What experience points buy (F-CAM-4, F-CAM-5)."""

from collections.abc import Iterable, Sequence

from core.engine.phrase import phrase
from core.fof.charts.terms import Experience, Named


class Skill(Named):
    INITIATIVE = "initiative", phrase("Extra initiative")
    EXTRA_CARD = "extra_card", phrase("Extra card")
    SPOT = "sure_spot", phrase("Sure spotting")
    COVER = "sure_cover", phrase("Sure cover")
    CONCENTRATE = "sure_concentrate", phrase("Sure concentration")
    INFILTRATE = "sure_infiltrate", phrase("Sure infiltration")
    GRENADE = "sure_grenade", phrase("Sure grenade")
    DETACH = "free_detach", phrase("Free Detach")
    TO_FIRE_TEAM = "to_fire_team", phrase("Paralyzed to Fire Team")
    TO_ASSAULT_TEAM = "to_assault_team", phrase("Paralyzed to Assault Team")

    @property
    def cost(self) -> int:
        return 2 if self in (Skill.INITIATIVE, Skill.TO_ASSAULT_TEAM) else 1


# The skills on a marker's two sides.
Marker = tuple[Skill, ...]

MARKERS: tuple[Marker, ...] = (
    *[(Skill.INITIATIVE, Skill.EXTRA_CARD)] * 3,
    *[(Skill.DETACH, Skill.COVER)] * 2,
    (Skill.DETACH, Skill.CONCENTRATE),
    (Skill.DETACH, Skill.GRENADE),
    *[(Skill.TO_ASSAULT_TEAM, Skill.SPOT)] * 2,
    (Skill.TO_FIRE_TEAM, Skill.CONCENTRATE),
    (Skill.INFILTRATE, Skill.GRENADE),
    (Skill.INFILTRATE, Skill.EXTRA_CARD),
)
MOST_SKILLS = 3
# These act on a squad or a team, so only a platoon HQ has anyone to use them on.
PLATOON_SKILLS = (Skill.DETACH, Skill.TO_FIRE_TEAM, Skill.TO_ASSAULT_TEAM)
# The next level, and its price a step.
PROMOTIONS = {Experience.GREEN: (Experience.LINE, 1), Experience.LINE: (Experience.VETERAN, 3)}


def in_supply(markers: Sequence[Marker], skills: Iterable[Skill]) -> bool:
    """Whether each skill can have a marker of its own. A player never has to say which marker he takes."""
    shown: dict[int, Skill] = {}

    def find_marker(skill: Skill, tried: set[int]) -> bool:
        for index, sides in enumerate(markers):
            if skill in sides and index not in tried:
                tried.add(index)
                if index not in shown or find_marker(shown[index], tried):
                    shown[index] = skill
                    return True
        return False

    return all(find_marker(skill, set()) for skill in skills)
