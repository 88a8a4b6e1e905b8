"""The roster (F-CAM-14), as a picture and as text."""

from collections.abc import Iterator

from bot.chat import Picture
from bot.games.fof.pieces import figure
from bot.games.fof.wording import names
from bot.narration.language import Say
from core.engine.phrase import Phrase, counted, phrase
from core.fof.campaign.company import Member
from core.fof.campaign.refit import raised, wastes_a_promotion
from core.fof.campaign.tour import Chapter, Interval, Service, Tour
from core.fof.mission import in_language
from renderers.fof.company import CompanySheet, Platoon, Soldier
from renderers.fof.pieces import Counter


def points(number: int) -> Phrase:
    return counted("{n} point", "{n} points", number)


def platoon_name(platoon: int) -> Phrase:
    return phrase("Platoon {number}", number=platoon) if platoon else phrase("Company units")


def chapter_name(chapter: Chapter) -> Phrase:
    mission = phrase("Mission {number} of {missions}", number=chapter.mission, missions=chapter.missions)
    if not chapter.interval.within_mission:
        return mission
    if chapter.interval is Interval.PATROLS:
        game = phrase("patrol {number} of {games}", number=chapter.attempt, games=chapter.attempts)
    else:
        game = phrase("attempt {number} of {games}", number=chapter.attempt, games=chapter.attempts)
    return phrase("{facts}", facts=(mission, game))


def service(line: Service) -> tuple[Phrase, ...]:
    """The facts of one mission. They are nouns, since a unit's gender is not known."""
    told = (
        (not line.fought, phrase("did not take the field")),
        (line.rebuilt, phrase("rebuilt")),
        (line.promoted, phrase("promotion")),
        (line.patrolled, phrase("on patrol")),
        (line.skills_used, counted("{n} skill used", "{n} skills used", line.skills_used)),
        (line.casualties, counted("{n} step lost", "{n} steps lost", line.casualties)),
        (line.captured, counted("{n} step captured", "{n} steps captured", line.captured)),
        (line.scattered, counted("{n} step scattered", "{n} steps scattered", line.scattered)),
        (line.fought and not (line.casualties or line.captured or line.scattered), phrase("no losses")),
    )
    return tuple(words for holds, words in told if holds)


def _history(tour: Tour, member: Member) -> Phrase | None:
    lines = tour.history.get(member.tag)
    return phrase("M{number}: {facts}", number=lines[-1].mission, facts=service(lines[-1])) if lines else None


def news(member: Member) -> Iterator[Phrase]:
    """What this interval has done to it, and its skills."""
    if member.in_reserve:
        yield phrase("in reserve")
    if member.men and not member.fit:
        yield phrase("too weak to take the field")
    if gained := sum(man.home != member.tag for man in member.men):
        yield phrase("+{steps}", steps=names.steps(gained))
    if raised(member):
        yield phrase("promotion")
    if wastes_a_promotion(member):
        yield phrase("wasted promotion")
    yield from (skill.label for skill in member.skills)


def experience(member: Member) -> Phrase:
    return member.level.label if member.men else phrase("To be rebuilt")


def pips(member: Member) -> str:
    return "●" * len(member.men) + "○" * (member.full - len(member.men))


def member_line(member: Member) -> Phrase:
    facts: tuple[Phrase | str, ...] = (
        member.entry.type.name,
        experience(member),
        pips(member),
        *news(member),
    )
    return phrase("{tag} “{name}”: {facts}.", tag=member.tag.upper(), name=member.name, facts=facts)


def with_history(tour: Tour, member: Member) -> Phrase:
    line, history = member_line(member), _history(tour, member)
    return phrase("{line} {history}.", line=line, history=history) if history else line


def strength(tour: Tour) -> Phrase:
    company = tour.company
    return phrase("Strength: {steps} of {full} steps.", steps=company.strength, full=company.establishment)


def roster_picture(tour: Tour, say: Say, platoon: int | None = None, chosen: str = "") -> Picture:
    members = [member for member in tour.company.members if platoon in (None, member.entry.platoon)]
    platoons = tuple(
        Platoon(
            say(platoon_name(number)),
            tuple(_soldier(tour, each, chosen, say) for each in members if each.entry.platoon == number),
        )
        for number in sorted({member.entry.platoon for member in members})
    )
    subtitle = f"{say(chapter_name(tour.chapter))} · {say(strength(tour))}"
    text = "\n".join(say(with_history(tour, member)) for member in members)
    return Picture.of(CompanySheet(in_language(tour.chapter.title, say.language), subtitle, platoons), text)


def _soldier(tour: Tour, member: Member, chosen: str, say: Say) -> Soldier:
    absent, history = member.in_reserve or not member.fit, _history(tour, member)
    return Soldier(
        Counter(member.tag.upper(), figure(member.entry.type), chosen=member.tag == chosen, faded=absent),
        member.name,
        say(experience(member)),
        member.level.bonus + 2 if member.men else 0,
        len(member.men),
        member.full,
        ", ".join(map(say, news(member))),
        say(history) if history else "",
    )
