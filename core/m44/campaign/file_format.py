"""The keys of a campaign file. Hexes and special rules are read later, once the board is known."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from core.m44.campaign.carried import Bonus
from core.m44.sides import Flank, Nation, Side
from core.m44.unit_kinds import UnitType

MOST_BATTLES = 16

_Name = Annotated[str, Meta(max_length=80)]
_Story = dict[str, Annotated[str, Meta(max_length=1000)]]
_Change = Annotated[int, Meta(ge=-9, le=9)]
_Lead = Annotated[int, Meta(ge=1, le=999)]


class AddKeys(Struct, frozen=True):
    side: Side
    type: UnitType = UnitType.INFANTRY
    at: _Name | None = None
    figures: int | None = None
    nation: Nation | None = None
    may_exit: bool = True


class EffectKeys(Struct, frozen=True):
    tokens: dict[Side, _Change] = {}
    add: Annotated[tuple[AddKeys, ...], Meta(max_length=12)] = ()
    remove: tuple[_Name, ...] = ()
    cards: dict[Side, _Change] = {}
    first: Side | None = None
    rules: Any = None
    note: _Story = {}


class BranchKeys(Struct, frozen=True):
    to: _Name | None = None
    winner: Side | None = None
    margin: Annotated[int, Meta(ge=0, le=50)] = 0
    effects: EffectKeys = EffectKeys()
    story: _Story = {}


class BonusKeys(Struct, frozen=True):
    star_flag: Bonus | None = None
    star_star: Bonus | None = None


class SideKeys(BonusKeys, frozen=True):
    tokens: Annotated[int, Meta(ge=0, le=20)] = 0
    track: tuple[int, ...] = (0,)


class BattleKeys(Struct, frozen=True):
    scenario: Annotated[str, Meta(max_length=200)]
    id: _Name = ""
    next: Annotated[tuple[BranchKeys, ...], Meta(max_length=6)] = ()
    entry: dict[Side, tuple[Flank, ...]] = {}
    allies: BonusKeys = BonusKeys()
    axis: BonusKeys = BonusKeys()
    effects: EffectKeys = EffectKeys()


class LevelKeys(Struct, frozen=True):
    major: _Lead = 4
    decisive: _Lead = 8


class CampaignKeys(Struct, frozen=True):
    battles: tuple[BattleKeys, ...]
    name: dict[str, _Name] = {}
    briefing: _Story = {}
    levels: LevelKeys = LevelKeys()
    allies: SideKeys = SideKeys()
    axis: SideKeys = SideKeys()
    entry: dict[Side, tuple[Flank, ...]] = {}
    effects: EffectKeys = EffectKeys()
