"""The war diary: the campaign's story, game by game, and each unit's history."""

from collections.abc import Iterator

from bot.games.fof.campaign import roster
from bot.games.fof.wording import names
from bot.games.fof.wording.position import mission_title
from bot.narration.language import Say
from bot.narration.layout import paragraphs
from core.engine.phrase import Phrase, counted, phrase
from core.fof.campaign.definition import Campaign
from core.fof.campaign.progress import Entry, Progress
from core.fof.charts.terms import US, MissionType
from core.fof.mission import in_language


def verdict(campaign: Campaign, progress: Progress, say: Say) -> str:
    """For a campaign that is over."""
    won = progress.winner is US
    words = phrase("🏆 The campaign is won.") if won else phrase("The campaign is lost.")
    return f"{say(words)} {in_language(campaign.won if won else campaign.lost, say.language)}".strip()


def aftermath(campaign: Campaign, progress: Progress, mission: int, say: Say) -> str:
    terms = campaign.stages[mission - 1].terms
    return in_language(terms.won if progress.outcomes[mission - 1] else terms.lost, say.language)


def war_diary(campaign: Campaign, progress: Progress, say: Say) -> str:
    title = in_language(campaign.title, say.language) or campaign.name
    parts = [
        _underlined(f"{say(phrase('War diary'))}: {title}", "="),
        in_language(campaign.briefing, say.language),
    ]
    for number, stage in enumerate(campaign.stages[: progress.tour.chapter.mission], 1):
        parts.append(_underlined(f"{number}. {mission_title(stage.mission, say)}", "-"))
        parts.append(in_language(stage.mission.briefing, say.language))
        for entry in progress.games_of(number):
            parts.append("\n".join(map(say, _game(campaign, entry))))
        if number <= len(progress.outcomes):
            success = progress.outcomes[number - 1]
            outcome = say(phrase("Mission accomplished") if success else phrase("Mission failed"))
            parts.append(f"{outcome}. {aftermath(campaign, progress, number, say)}".strip())
    if progress.winner:
        parts.append(verdict(campaign, progress, say))
    parts += [_underlined(say(phrase("Roster")), "-"), say(roster.strength(progress.tour))]
    parts += _histories(progress, say)
    return paragraphs(*parts) + "\n"


def _underlined(heading: str, rule: str) -> str:
    return f"{heading}\n{rule * len(heading)}"


def _named(entry: Entry, tag: str) -> Phrase:
    if tag not in entry.names:
        return phrase("Fire Team")
    return phrase("{tag} “{name}”", tag=tag.upper(), name=entry.names[tag])


def game_result(campaign: Campaign, entry: Entry) -> Phrase:
    if campaign.stages[entry.mission - 1].mission.type is MissionType.PATROL:
        game = phrase("Patrol {number}", number=entry.attempt)
        game = phrase("{facts}", facts=(game, roster.platoon_name(entry.platoon))) if entry.platoon else game
    else:
        game = phrase("Attempt {number}", number=entry.attempt)
    if entry.given_up:
        return phrase("{game}: given up in turn {turn}.", game=game, turn=entry.turns)
    if entry.won:
        return phrase("{game}: success in turn {turn}.", game=game, turn=entry.turns)
    return phrase("{game}: failure in turn {turn}.", game=game, turn=entry.turns)


def _game(campaign: Campaign, entry: Entry) -> Iterator[Phrase]:
    yield from _before(entry)
    yield game_result(campaign, entry)
    if entry.contacts:
        yield counted(
            "We met the enemy once, in turn {turn}.",
            "We met the enemy {n} times, first in turn {turn}.",
            len(entry.contacts),
            turn=entry.contacts[0],
        )
    for turn in entry.counterattacks:
        yield phrase("The enemy counterattacked in turn {turn}.", turn=turn)
    for lost, words in ((entry.casualties, phrase("Steps lost")), (entry.captured, phrase("Steps captured"))):
        if lost:
            units = tuple(names.so_many(_named(entry, tag), steps) for tag, steps in lost.items())
            yield phrase("{name}: {what}.", name=words, what=units)
    if entry.enemy_casualties or entry.prisoners:
        yield phrase(
            "Enemy steps lost: {casualties}. Prisoners: {prisoners}.",
            casualties=entry.enemy_casualties,
            prisoners=entry.prisoners,
        )
    if entry.awards:
        awards = tuple(
            phrase("{source} {value}", source=award.label, value=names.signed(points))
            for award, points in entry.awards.items()
        )
        yield phrase("Earned {points}: {awards}.", points=roster.points(entry.points), awards=awards)


def _before(entry: Entry) -> Iterator[Phrase]:
    done = entry.refitted
    if done.replacements:
        yield counted(
            "{n} replacement step joined us.", "{n} replacement steps joined us.", done.replacements
        )
    if done.rebuilt:
        yield phrase("Rebuilt: {units}.", units=tuple(_named(entry, tag) for tag in done.rebuilt))
    if done.promoted:
        units = tuple(
            phrase("{name} ({facts})", name=_named(entry, tag), facts=level.label)
            for tag, level in done.promoted.items()
        )
        yield phrase("🎖 Promoted: {units}.", units=units)
    if done.skills:
        units = tuple(
            phrase("{name} ({facts})", name=_named(entry, tag), facts=tuple(skill.label for skill in skills))
            for tag, skills in done.skills.items()
        )
        yield phrase("⭐ New skills: {units}.", units=units)


def _histories(progress: Progress, say: Say) -> Iterator[str]:
    tour = progress.tour
    for member in sorted(tour.company.members, key=lambda member: member.entry.platoon):
        lines = [say(roster.member_line(member))]
        for line in tour.history.get(member.tag, []):
            facts = (line.experience.label, *roster.service(line))
            lines.append(f"  {line.mission}. {say(phrase('{name}: {what}.', name=line.name, what=facts))}")
        yield "\n".join(lines)
