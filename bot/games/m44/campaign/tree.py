"""The picture of a campaign."""

from bot.chat import MAX_ALT, Picture
from bot.games.m44.briefing import title
from bot.narration.language import Say
from core.engine.phrase import phrase
from core.m44.campaign.definition import Battle, Campaign, in_language
from core.m44.campaign.progress import Fought, Progress, in_hand, points, score_of, verdict
from core.m44.sides import ENEMY, SIDE_NAMES, SIDES, BySide, Side
from renderers.m44.campaign_tree import Node, Tally, TreeSheet, Way


def battle_name(battle: Battle, say: Say) -> str:
    return title(battle.loaded.scenario, say)


def tree_picture(campaign: Campaign, progress: Progress, say: Say) -> Picture:
    now, fought = in_hand(campaign, progress), {each.battle: each for each in progress.fought}
    ahead = set() if now is None else {now}
    for place in reversed(campaign.last_first):
        ahead.update(campaign.following(place) if place in ahead else ())

    def node(place: int, battle: Battle) -> Node:
        name, past = battle_name(battle, say), fought.get(place)
        ways = _ways(
            battle, past, stopped=progress.given_up and past is progress.fought[-1] if past else False
        )
        if past:
            return Node(
                name, ways, f"{past.hauls.allies.medals} – {past.hauls.axis.medals}", past.winner, fought=True
            )
        note = say(phrase("Battle {number}", number=len(fought) + 1)) if place == now else ""
        return Node(name, ways, note, current=place == now, missed=place not in ahead)

    def tally(side: Side) -> Tally:
        score = score_of(campaign, progress, side)
        detail = phrase("medals {medals}, objectives {track}", medals=score.medals, track=f"{score.track:+}")
        won = now is None and verdict(campaign, progress)[0] is side
        return Tally(say(SIDE_NAMES[side]), points(campaign, progress)[side], say(detail), won)

    nodes = tuple(node(*each) for each in enumerate(campaign.battles))
    sheet = TreeSheet(
        in_language(campaign.name, say.language), BySide(*map(tally, SIDES)), nodes, say(phrase("The end"))
    )
    return Picture.of(sheet, _in_words(sheet, say)[:MAX_ALT])


def _ways(battle: Battle, past: Fought | None, *, stopped: bool) -> tuple[Way, ...]:
    """Its branches, and the way out for a winner whom none of them fits (C-GEN-3)."""
    ways, unserved = [], set(SIDES)
    for n, branch in enumerate(battle.branches):
        # After a branch for one side's win, a branch for either is in effect the other's.
        winner = branch.winner or (next(iter(unserved)) if len(unserved) == 1 else None)
        ways.append(Way(branch.to, winner, branch.margin, bool(past and past.branch == n and not stopped)))
        if not branch.margin:
            unserved -= {branch.winner} if branch.winner else set(SIDES)
    if unserved:
        winner = next((side for side in unserved if ENEMY[side] not in unserved), None)
        ways.append(Way(None, winner, taken=bool(past and past.branch is None)))
    return tuple(ways)


def _in_words(sheet: TreeSheet, say: Say) -> str:
    sentences = []
    for node in sheet.nodes:
        roads = tuple(
            phrase(
                "{condition} → {battle}",
                condition=f"{say(SIDE_NAMES[way.winner]) if way.winner else say(phrase('any result'))}"
                + (f" +{way.margin}" if way.margin else ""),
                battle=sheet.end if way.to is None else sheet.nodes[way.to].name,
            )
            for way in node.ways
        )
        sentences.append(say(phrase("{side}: {facts}.", side=node.name, facts=roads)))
    return " ".join((say(phrase("The campaign's battles, and where each result leads.")), *sentences))
