"""A campaign, as the chat frame sees it."""

from collections.abc import Iterator, Sequence

from bot.games.m44.campaign.tree import battle_name, tree_picture
from bot.games.m44.wording.words import as_lines, unit_of
from bot.games.presenter import CampaignPresenter, Scene
from bot.narration.language import Say
from bot.narration.layout import paragraphs
from core.engine.phrase import Phrase, counted, phrase
from core.m44.campaign.definition import Campaign, Effects, Level, in_language
from core.m44.campaign.progress import Progress, in_hand, last_branch, points, score_of, verdict
from core.m44.campaign.rules import MemoirCampaigns, effects_in_hand
from core.m44.scenario import Scenario
from core.m44.sides import SIDE_NAMES, SIDES
from core.m44.topics import TOPICS, Topic
from core.m44.unit_kinds import UNITS

_ROOM = 750
_LONGEST_STORY = 260
_LEVELS = {
    Level.MINOR: phrase("a minor victory"),
    Level.MAJOR: phrase("a major victory"),
    Level.DECISIVE: phrase("a decisive victory"),
}


class MemoirCampaignPresenter(CampaignPresenter[Campaign, Progress]):
    def title(self, campaign: Campaign, say: Say) -> str:
        return in_language(campaign.name, say.language)

    def blurb(self, campaign: Campaign, say: Say) -> str:
        return say(counted("up to {n} battle", "up to {n} battles", 1 + campaign.most_after(0)))

    def overview(self, campaign: Campaign, progress: Progress, say: Say) -> Scene:
        """The picture has the road and the score, so a long file's story gives way first."""
        branch = None if progress.given_up else last_branch(campaign, progress)
        story = in_language(
            branch.story if branch else {} if progress.fought else campaign.briefing, say.language
        )
        facts = [
            as_lines(lines, say)
            for lines in (_standing(campaign, progress, say), _ahead(campaign, progress, say))
        ]
        told = _cut(paragraphs(*facts), _ROOM)
        room = min(_LONGEST_STORY, _ROOM - len(told) - 2)
        return Scene(
            title=self.title(campaign, say),
            text=f"{_cut(story, room) if room > 40 else ''}\n\n{told}".strip(),
            picture=tree_picture(campaign, progress, say),
            data={"points": {side.value: points(campaign, progress)[side] for side in SIDES}},
        )

    def not_enforced(self, campaign: Campaign, say: Say) -> Sequence[str]:
        listed = []
        for battle in campaign.battles:
            left_out, prose = battle.loaded.lacking()
            own = (*map(say, left_out), *prose)
            listed += [f"{battle_name(battle, say)}: {line}" for line in own]
            effects = (*battle.effects, *(branch.effects for branch in battle.branches))
            listed += [in_language(each.note, say.language) for each in effects if each.note]
        return list(dict.fromkeys(listed))


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 1].rstrip()}…"


def _standing(campaign: Campaign, progress: Progress, say: Say) -> Iterator[Phrase]:
    if not progress.fought:
        yield phrase("The side with more points wins: its medals from all battles, plus its objective track.")
        for side in SIDES:
            track = " ".join(f"{entry:+}" if entry else "0" for entry in campaign.tracks[side][:12])
            yield phrase(
                "{side}, points for 0, 1, 2… objective medals: {track}.", side=SIDE_NAMES[side], track=track
            )
        return
    last = progress.fought[-1]
    yield phrase(
        "{battle}: Allies {allies}, Axis {axis}.",
        battle=battle_name(campaign.battles[last.battle], say),
        allies=last.hauls.allies.medals,
        axis=last.hauls.axis.medals,
    )
    for side in SIDES:
        score = score_of(campaign, progress, side)
        yield phrase(
            "{side}: {points} (medals {medals}; objective medals {objectives}, worth {track}).",
            side=SIDE_NAMES[side],
            points=counted("{n} point", "{n} points", score.points),
            medals=score.medals,
            objectives=score.objectives,
            track=f"{score.track:+}",
        )


def _ahead(campaign: Campaign, progress: Progress, say: Say) -> Iterator[Phrase]:
    place = in_hand(campaign, progress)
    if place is None:
        winner, level = verdict(campaign, progress)
        if progress.given_up:
            yield phrase("The campaign was resigned.")
        yield (
            phrase("🏆 {side}: the campaign ends in {level}.", side=SIDE_NAMES[winner], level=_LEVELS[level])
            if winner
            else phrase("The campaign ends in a draw.")
        )
        return
    battle = campaign.battles[place]
    carried = MemoirCampaigns().scenario(campaign, progress).scenario.campaign
    assert carried
    yield phrase("Battle {number}: {name}.", number=carried.number, name=battle_name(battle, say))
    allies, axis = (carried.terms[side].tokens for side in SIDES)
    yield phrase("Reserve tokens at its start: Allies {allies}, Axis {axis}.", allies=allies, axis=axis)
    for effects in effects_in_hand(campaign, progress):
        yield from _effects(effects, battle.loaded.scenario, say)


def _effects(effects: Effects, scenario: Scenario, say: Say) -> Iterator[Phrase]:
    names = scenario.board.names
    for side in SIDES:
        if change := effects.tokens[side]:
            yield phrase("{side}: reserve tokens {change}.", side=SIDE_NAMES[side], change=f"{change:+}")
        if change := effects.cards[side]:
            yield phrase("{side}: cards in hand {change}.", side=SIDE_NAMES[side], change=f"{change:+}")
    for each in effects.add:
        yield phrase(
            "{side}, a free unit: {unit}.", side=SIDE_NAMES[each.side], unit=UNITS[each.recruit.type].name
        )
    for unit in scenario.units:
        if unit.at in effects.remove or unit.car in effects.remove:
            yield phrase("Left out: {unit} at {hex}.", unit=unit_of(unit.side, unit.type), hex=names[unit.at])
    if effects.first:
        yield phrase("First to move: {side}.", side=SIDE_NAMES[effects.first])
    if rules := tuple(TOPICS[Topic(name)].name for name in effects.ruled if name in tuple(Topic)):
        yield phrase("The campaign changes these rules: {rules}.", rules=rules)
    if effects.note:
        yield phrase("Not enforced: {note}", note=in_language(effects.note, say.language))
