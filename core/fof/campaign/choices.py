"""Every change to the company that a seat may make in an interval, with its words and its label."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from core.engine.phrase import Phrase, counted, phrase
from core.fof.campaign.company import COMMANDERS, Man, Member
from core.fof.campaign.refit import Refit, after_promoting
from core.fof.campaign.suggestion import has_more_to_suggest, suggest
from core.fof.campaign.tour import Interval, Tour
from core.fof.charts.skills import Skill

# The menus, and the first words of the changes that are not to one unit.
SHARE, SKILLS, STEPS = "share", "buy", "steps"
SUGGEST, TAKE_BACK = "suggest", "back"


class Change(NamedTuple):
    words: tuple[str, ...]
    label: Phrase
    make: Callable[[], None]
    menu: tuple[str, ...] = ()


def word_for(man: Man) -> str:
    return f"new_{man.level}" if man.replacement else str(man.level)


def described(man: Man) -> Phrase:
    if man.replacement:
        return phrase("replacement ({level})", level=man.level.label)
    return phrase("step ({level})", level=man.level.label)


def priced(what: Phrase, points: int) -> Phrase:
    return phrase("{what} · {points}⭐", what=what, points=points)


def _kinds(men: list[Man]) -> list[Man]:
    """Of steps that look alike, the last stands for all."""
    return list({word_for(man): man for man in men}.values())


def unit_changes(refit: Refit, member: Member) -> Iterator[Change]:
    yield from _promotions(refit, member)
    yield from _steps(refit, member)
    for skill in Skill:
        if refit.may_buy(member, skill):
            buying = partial(refit.buy, member, skill)
            yield Change(("buy", str(skill)), priced(skill.label, skill.cost), buying, (SKILLS,))
    for skill in dict.fromkeys(member.bought):
        label = phrase("Give back: {skill}", skill=skill.label)
        yield Change(("return", str(skill)), label, partial(refit.give_back, member, skill))
    if refit.chapter.reserves and member.fit:
        word, label = (
            ("field", phrase("Take the field"))
            if member.in_reserve
            else ("reserve", phrase("Stay in reserve"))
        )
        yield Change((word,), label, partial(setattr, member, "in_reserve", not member.in_reserve))
        if member.rank and member.entry.platoon:
            label = phrase("Whole platoon: {change}", change=label)
            yield Change((f"all_{word}",), label, partial(_reserve_platoon, refit, member))
    yield Change(("name",), phrase("Another name"), partial(_rename, refit, member))


def _rename(refit: Refit, member: Member) -> None:
    member.name = refit.company.new_name(refit.chapter.names)


def _reserve_platoon(refit: Refit, hq: Member) -> None:
    staying = not hq.in_reserve
    for member in refit.members:
        if member.entry.platoon == hq.entry.platoon:
            member.in_reserve = staying


def _promotions(refit: Refit, member: Member) -> Iterator[Change]:
    if men := refit.next_level(member):
        level = member.level_with(after_promoting(member, men))
        label = priced(phrase("Promote to {level}", level=level.label), sum(map(member.price, men)))
        yield Change(("promote",), label, partial(refit.promote, member, *men))
    if promoted := [man for man in member.men if man.promoted]:
        yield Change(
            ("demote",), phrase("Take back the promotion"), partial(_demote, refit, member, promoted)
        )
    for man in _kinds(refit.promotable(member)) if member.full > 1 else ():
        if member.price(man) <= refit.points:
            label = priced(phrase("Promote one {step}", step=described(man)), member.price(man))
            if member.level_with(after_promoting(member, (man,))) is member.level:
                label = phrase("{what} ⚠️", what=label)
            yield Change(("promote", word_for(man)), label, partial(refit.promote, member, man), (STEPS,))


def _demote(refit: Refit, member: Member, men: list[Man]) -> None:
    for man in men:
        refit.demote(member, man)


def _steps(refit: Refit, member: Member) -> Iterator[Change]:
    """A step that is put back where it came from is the same step, so the unit's own come first."""
    pool = sorted(refit.pool, key=lambda man: man.home == member.tag)
    for man in _kinds(pool) if len(member.men) < member.full else ():
        label = phrase("Add a {step}", step=described(man))
        yield Change(("add", word_for(man)), label, partial(refit.add, member, man))
    men = sorted(member.men, key=lambda man: (man.home != member.tag, not man.promoted))
    for man in _kinds([man for man in men if refit.may_remove(member, man)]):
        label = phrase("Take out a {step}", step=described(man))
        yield Change(("remove", word_for(man)), label, partial(refit.remove, member, man), (STEPS,))


def general_changes(tour: Tour, refit: Refit, leaders: list[int]) -> Iterator[Change]:
    """`leaders` are the platoons whose leaders are still at work."""
    if tour.chapter.interval is Interval.START:
        word, label = (
            ("no", phrase("Let a defeat end the campaign"))
            if tour.play_on
            else ("yes", phrase("Play on after a defeat"))
        )
        yield Change(("play_on", word), label, partial(setattr, tour, "play_on", not tour.play_on))
        return
    yield Change(("clear",), phrase("Take everything back"), refit.clear)
    if has_more_to_suggest(tour, refit.share):
        yield Change((SUGGEST,), phrase("Suggest the rest"), partial(suggest, refit))
    if refit.share == COMMANDERS:
        yield from _sharing(tour, refit, leaders)


def _sharing(tour: Tour, refit: Refit, leaders: list[int]) -> Iterator[Change]:
    for platoon in leaders:
        words, menu = (SHARE, str(platoon)), (SHARE, f"p{platoon}")
        for points in (points for points in (1, 3) if points <= refit.points):
            gift = counted("{n} point", "{n} points", points)
            label = phrase("To platoon {number}: {gift}", number=platoon, gift=gift)
            yield Change((*words, str(points)), label, partial(refit.hand_over, platoon, points), menu)
        for man in _kinds(refit.pool):
            label = phrase("To platoon {number}: {gift}", number=platoon, gift=described(man))
            yield Change((*words, word_for(man)), label, partial(refit.hand_over, platoon, 0, man), menu)
    for platoon in range(1, len(tour.company.points)):
        theirs = Refit(tour, platoon)
        if theirs.points or theirs.pool:
            label = phrase("Take back what platoon {number} has left", number=platoon)
            taking = partial(theirs.hand_over, COMMANDERS, theirs.points, *theirs.pool)
            yield Change((SHARE, str(platoon), TAKE_BACK), label, taking, (SHARE, f"p{platoon}"))
