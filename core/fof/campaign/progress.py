"""How far a campaign has come, and how each game moves it on (F-CAM-6, F-CAM-7, F-CAM-10)."""

from collections import Counter
from copy import deepcopy

from msgspec import Struct
from msgspec.structs import asdict, replace

from core.fof.campaign.company import Company
from core.fof.campaign.definition import Campaign
from core.fof.campaign.deployment import first_roster
from core.fof.campaign.ground import Ground, Sortie, for_another_try, handed_on
from core.fof.campaign.interval import finish
from core.fof.campaign.muster import muster, send_replacements, stand_down
from core.fof.campaign.tour import Chapter, Interval, Refitted, Tour
from core.fof.charts.awards import Award
from core.fof.charts.hq_events import EnemyEvent
from core.fof.charts.terms import ENEMY, US, MissionType, Side
from core.fof.preparation.roster import has_phones
from core.fof.state import State
from core.fof.victory import STRONGPOINT, secured

_FEWEST_STEPS = 2


class Entry(Struct, frozen=True, kw_only=True):
    """One game, for the war diary."""

    mission: int
    attempt: int
    won: bool
    given_up: bool
    # The platoon that patrolled.
    platoon: int
    turns: int
    refitted: Refitted
    awards: dict[Award, int]
    # The company's own steps, by unit.
    casualties: dict[str, int]
    captured: dict[str, int]
    enemy_casualties: int
    prisoners: int
    # The turn of each contact that the company met, and of each counterattack.
    contacts: tuple[int, ...]
    counterattacks: tuple[int, ...]
    # Each unit's name as it went in.
    names: dict[str, str]

    @property
    def points(self) -> int:
        return sum(self.awards.values())


class Progress(Struct, omit_defaults=True):
    tour: Tour
    ground: Ground | None = None
    diary: list[Entry] = []
    # Whether each mission that is over was a success.
    outcomes: list[bool] = []
    winner: Side | None = None

    def games_of(self, mission: int) -> list[Entry]:
        return [entry for entry in self.diary if entry.mission == mission]


def _chapter(campaign: Campaign, mission: int, attempt: int, interval: Interval) -> Chapter:
    stage = campaign.stages[mission - 1]
    return Chapter(
        title=campaign.title or {"en": campaign.name},
        mission=mission,
        attempt=attempt,
        missions=len(campaign.stages),
        attempts=stage.games,
        interval=interval,
        reserves=stage.terms.reserves,
        markers=campaign.skills,
        names=campaign.names,
    )


def begin(campaign: Campaign) -> Progress:
    company = first_roster(campaign.stages[0].mission, campaign.names)
    return Progress(Tour(_chapter(campaign, 1, 1, Interval.START), company, campaign.play_on))


def sortie(campaign: Campaign, progress: Progress) -> Sortie:
    tour = progress.tour
    stage = campaign.stages[tour.chapter.mission - 1]
    mission = stage.game(tour.chapter.attempt).mission
    if tour.mines_found:
        attached = (*mission.us.attached, *stage.if_mines)
        mission = replace(mission, us=replace(mission.us, attached=attached))
    return Sortie(**asdict(mission), campaign=tour, ground=progress.ground)


def after(campaign: Campaign, before: Progress, state: State) -> Progress:
    """A state with no winner was given up."""
    assert state.campaign
    progress = deepcopy(before)
    chapter = before.tour.chapter
    stage = campaign.stages[chapter.mission - 1]
    if chapter.interval is Interval.ATTEMPTS and not state.campaign.fielded:
        # The attempt was declined, so nothing that was planned for it is done.
        _end_mission(campaign, progress, success=False)
        return progress
    _count(progress, state)
    games, company = progress.games_of(chapter.mission), progress.tour.company
    more = len(games) < stage.games and not _spent_force(company)
    patrols = stage.mission.type is MissionType.PATROL
    if more and patrols:
        _carry_on(campaign, progress, state, Interval.PATROLS)
    elif more and state.winner is ENEMY:
        _carry_on(campaign, progress, state, Interval.ATTEMPTS)
    else:
        won = sum(game.won for game in games)
        _end_mission(campaign, progress, success=2 * won >= stage.games if patrols else state.winner is US)
    return progress


def _count(progress: Progress, state: State) -> None:
    assert state.campaign
    tour = progress.tour = deepcopy(state.campaign)
    if tour.refitted is None:
        finish(tour)
    names = {member.tag: member.name for member in tour.company.members}
    if tour.fielded:
        muster(state, tour)
    awards: Counter[Award] = Counter()
    for line in state.awards:
        awards[line.award] += line.points
    entry = Entry(
        mission=tour.chapter.mission,
        attempt=tour.chapter.attempt,
        won=state.winner is US,
        given_up=state.winner is None,
        platoon=state.patrol_platoon,
        turns=state.turn,
        refitted=tour.refitted or Refitted(),
        awards=dict(awards),
        casualties=tour.casualties,
        captured=tour.captured,
        enemy_casualties=state.losses.enemy_casualties,
        prisoners=state.losses.enemy_prisoners,
        contacts=tuple(contact.line.turn for contact in state.contacts if contact.line.contact),
        counterattacks=tuple(line.turn for line in state.event_log if line.enemy is EnemyEvent.COUNTERATTACK),
        names=names,
    )
    progress.diary.append(entry)
    tour.company.points[0] += entry.points
    progress.ground = for_another_try(state, phones=has_phones(state))


def _carry_on(campaign: Campaign, progress: Progress, state: State, interval: Interval) -> None:
    old = progress.tour
    offensive = state.mission.type is MissionType.OFFENSIVE
    held = [card.at for card in state.cards if state.mission.in_grid(card.at) and secured(state, card.at)]
    progress.tour = Tour(
        _chapter(campaign, old.chapter.mission, old.chapter.attempt + 1, interval),
        old.company,
        old.play_on,
        old.history,
        mines_found=old.mines_found,
        patrolled=[*old.patrolled, state.patrol_platoon] if state.patrol_platoon else old.patrolled,
        attachments=old.attachments,
        fieldworks=campaign.stages[old.chapter.mission - 1].game(old.chapter.attempt + 1).fieldworks,
        footholds=held if offensive else [],
        scored=old.scored,
    )


def _end_mission(campaign: Campaign, progress: Progress, *, success: bool) -> None:
    old = progress.tour
    number, company = old.chapter.mission, old.company
    patrols = campaign.stages[number - 1].mission.type is MissionType.PATROL
    progress.outcomes.append(success)
    stand_down(company)
    last = number == len(campaign.stages)
    if (success or patrols) and not last:
        casualties = sum(sum(game.casualties.values()) for game in progress.games_of(number))
        send_replacements(company, campaign.replacements, casualties)
    defeated = not (success or patrols or old.play_on)
    if last or defeated or _spent_force(company):
        enough = not old.play_on or 2 * sum(progress.outcomes) > len(campaign.stages)
        progress.winner = US if last and enough and not defeated else ENEMY
        progress.ground = None
        return
    progress.tour = Tour(
        _chapter(campaign, number + 1, 1, Interval.MISSIONS), company, old.play_on, old.history
    )
    if progress.ground and campaign.stages[number].terms.same_map:
        progress.ground = handed_on(progress.ground)
        progress.tour.mines_found = any(card.mines for card in progress.ground.cards)
        progress.tour.scored = [key for key in old.scored if key.startswith(STRONGPOINT)]
    else:
        progress.ground = None


def _spent_force(company: Company) -> bool:
    return company.present < _FEWEST_STEPS
