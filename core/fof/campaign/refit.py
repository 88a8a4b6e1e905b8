"""The changes that can be made to the company in an interval (F-CAM-2 to F-CAM-5).

The rules make them in a fixed order. Here any order gives the same result, since a step remembers what it is.
"""

from itertools import combinations

from msgspec.structs import replace

from core.fof.campaign.company import Company, Man, Member
from core.fof.campaign.tour import Interval, Refitted, Tour
from core.fof.charts.skills import MOST_SKILLS, PLATOON_SKILLS, PROMOTIONS, Skill, in_supply
from core.fof.charts.units import Rank


class Refit:
    """The changes that one share of the points and spare steps pays for."""

    def __init__(self, tour: Tour, share: int) -> None:
        self.company, self.chapter, self.share = tour.company, tour.chapter, share

    @property
    def members(self) -> list[Member]:
        return [member for member in self.company.members if self.share in (0, member.share)]

    @property
    def points(self) -> int:
        return self.company.points[self.share]

    @property
    def pool(self) -> list[Man]:
        return [man for man in self.company.pool if man.share == self.share]

    def _pay(self, points: int) -> None:
        self.company.points[self.share] -= points

    def add(self, member: Member, man: Man) -> None:
        self.company.pool.remove(man)
        member.men.append(replace(man, share=0))

    def may_remove(self, member: Member, man: Man) -> bool:
        """A unit's own steps move only between missions, and an HQ's own never does."""
        return man.home != member.tag or (self.chapter.interval is Interval.MISSIONS and not member.rank)

    def remove(self, member: Member, man: Man) -> None:
        if man.promoted:
            man = self.demote(member, man)
        member.men.remove(man)
        self.company.pool.append(replace(man, share=self.share))
        for skill in list(member.bought) if not member.men else ():
            self.give_back(member, skill)

    def promotable(self, member: Member) -> list[Man]:
        """Whatever the price."""
        if member.stayed_behind or (member.rank and member.rebuilt and self.chapter.interval.within_mission):
            return []
        return [
            man
            for man in member.men
            if not (man.promoted or man.replacement) and member.starts_at(man) in PROMOTIONS
        ]

    def promote(self, member: Member, *men: Man) -> None:
        for man in men:
            self._pay(member.price(man))
            member.men[member.men.index(man)] = replace(man, promoted=True)

    def demote(self, member: Member, man: Man) -> Man:
        self._pay(-member.price(man))
        member.men[member.men.index(man)] = man = replace(man, promoted=False)
        return man

    def next_level(self, member: Member) -> tuple[Man, ...]:
        """The cheapest promotions that raise the whole unit, if this share can pay for them."""
        able, level = self.promotable(member), member.level
        sets = (men for size in range(1, len(able) + 1) for men in combinations(able, size))
        for men in sorted(sets, key=lambda men: sum(map(member.price, men))) if member.fit else ():
            if sum(map(member.price, men)) > self.points:
                break
            if member.level_with(after_promoting(member, men)) is not level:
                return men
        return ()

    def may_buy(self, member: Member, skill: Skill) -> bool:
        return (
            bool(member.rank and member.men)
            and not member.stayed_behind
            and len(member.skills) < MOST_SKILLS
            and skill.cost <= self.points
            and (member.rank is Rank.PLATOON or skill not in PLATOON_SKILLS)
            and in_supply(self.chapter.markers, [*self.company.skills, skill])
        )

    def buy(self, member: Member, skill: Skill) -> None:
        self._pay(skill.cost)
        member.skills.append(skill)
        member.bought.append(skill)

    def give_back(self, member: Member, skill: Skill) -> None:
        self._pay(-skill.cost)
        member.skills.remove(skill)
        member.bought.remove(skill)

    def clear(self) -> None:
        """Take back all that has been done to these units."""
        for member in self.members:
            member.in_reserve = False
            for skill in list(member.bought):
                self.give_back(member, skill)
            for man in list(member.men):
                if man.home != member.tag:
                    self.remove(member, man)
                elif man.promoted:
                    self.demote(member, man)
        for member in self.members:
            for man in self.pool:
                if man.home == member.tag:
                    self.add(member, man)

    def hand_over(self, share: int, points: int = 0, *men: Man) -> None:
        self._pay(points)
        self.company.points[share] += points
        for man in men:
            self.company.pool[self.company.pool.index(man)] = replace(man, share=share)


def after_promoting(member: Member, men: tuple[Man, ...]) -> list[Man]:
    rest = list(member.men)
    for man in men:
        rest.remove(man)
    return [*rest, *(replace(man, promoted=True) for man in men)]


def raised(member: Member) -> bool:
    unpromoted = [replace(man, promoted=False) for man in member.men]
    return bool(unpromoted) and member.level is not member.level_with(unpromoted)


def wastes_a_promotion(member: Member) -> bool:
    """Its level would be the same without one of them (F-CAM-4)."""
    return any(
        not member.fit
        or member.level_with([*member.men[:index], replace(man, promoted=False), *member.men[index + 1 :]])
        is member.level
        for index, man in enumerate(member.men)
        if man.promoted
    )


def spent(company: Company) -> int:
    return sum(
        sum(member.price(man) for man in member.men if man.promoted)
        + sum(skill.cost for skill in member.bought)
        for member in company.members
    )


def settle(tour: Tour) -> None:
    """End the interval: every step takes its unit's level, and what cannot be kept is lost."""
    company, refit = tour.company, Refit(tour, 0)
    for member in company.members:
        for man in [] if member.fit else list(member.men):
            refit.remove(member, man)
    done = tour.refitted = Refitted(spent(company))
    for member in company.members:
        done.replacements += sum(man.replacement for man in member.men)
        if raised(member):
            done.promoted[member.tag] = member.level
        if member.rebuilt:
            done.rebuilt.append(member.tag)
        if member.bought:
            done.skills[member.tag] = member.bought
        member.experience = member.level
        member.men = [Man(member.experience, member.tag)] * len(member.men)
        member.bought, member.stayed_behind = [], False
    company.pool = [Man(man.level) for man in company.pool if not man.replacement]
    left = sum(company.points)
    # One account runs through the attempts. A patrol's points are only for those who went.
    kept = left if tour.chapter.interval is Interval.ATTEMPTS else 0
    done.lapsed, company.points = left - kept, [kept, *[0] * (len(company.points) - 1)]
