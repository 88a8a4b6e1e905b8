"""How far a campaign has come, and its score."""

from msgspec import Struct

from core.m44.campaign.definition import Branch, Campaign, Level
from core.m44.sides import ENEMY, SIDES, BySide, Side


class Haul(Struct, frozen=True, omit_defaults=True):
    """What one side took from one battle."""

    medals: int = 0
    # Those among them that did not come from eliminating units (C-SCO-2).
    objectives: int = 0
    figures: int = 0


class Fought(Struct, frozen=True, omit_defaults=True):
    # Its place among the campaign's battles, and that of the branch taken among its branches.
    battle: int
    winner: Side | None
    hauls: BySide[Haul]
    branch: int | None = None


class Progress(Struct, frozen=True, omit_defaults=True):
    """All that carries over (C-GEN-4)."""

    tokens: BySide[int]
    fought: tuple[Fought, ...] = ()
    given_up: bool = False
    given_to: Side | None = None


class Score(Struct, frozen=True):
    wins: int
    medals: int
    objectives: int
    # The objective track's entry.
    track: int
    figures: int

    @property
    def points(self) -> int:
        """C-SCO-5."""
        return self.medals + self.track


def last_branch(campaign: Campaign, progress: Progress) -> Branch | None:
    last = progress.fought[-1] if progress.fought else None
    return campaign.battles[last.battle].branches[last.branch] if last and last.branch is not None else None


def in_hand(campaign: Campaign, progress: Progress) -> int | None:
    """The place of the battle that is to be fought; None at the end."""
    if progress.given_up:
        return None
    branch = last_branch(campaign, progress)
    return branch.to if branch else None if progress.fought else 0


def score_of(campaign: Campaign, progress: Progress, side: Side) -> Score:
    """C-SCO-1, C-SCO-4."""
    hauls, track = [fought.hauls[side] for fought in progress.fought], campaign.tracks[side]
    objectives = sum(haul.objectives for haul in hauls)
    return Score(
        wins=sum(fought.winner is side for fought in progress.fought),
        medals=sum(haul.medals for haul in hauls),
        objectives=objectives,
        track=track[min(objectives, len(track) - 1)],
        figures=sum(haul.figures for haul in hauls),
    )


def points(campaign: Campaign, progress: Progress) -> BySide[int]:
    """A side to which the campaign was resigned has at least a decisive lead (C-SCO-7)."""
    scored = {side: score_of(campaign, progress, side).points for side in SIDES}
    if winner := progress.given_to:
        scored[winner] = max(scored[winner], scored[ENEMY[winner]] + campaign.levels.decisive)
    return BySide(*scored.values())


def verdict(campaign: Campaign, progress: Progress) -> tuple[Side | None, Level]:
    """As it would be if the campaign ended now (C-GEN-5, C-SCO-6)."""
    scored = points(campaign, progress)
    lead = 0 if progress.given_up and not progress.given_to else scored.allies - scored.axis
    return (Side.ALLIES if lead > 0 else Side.AXIS) if lead else None, campaign.levels.of(abs(lead))
