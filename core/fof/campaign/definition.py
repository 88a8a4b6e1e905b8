"""What a campaign holds (F-CAM-8). It never changes."""

from typing import Annotated

from msgspec import Meta, Struct

from core.fof.charts.skills import MARKERS, Marker
from core.fof.mission import Mission, Text, UnitEntry

LONGEST_NAME = 20
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]

NICKNAMES = (
    "Anvil", "Badger", "Bishop", "Boots", "Buckshot", "Chalk", "Cricket", "Deacon", "Dice", "Dusty",
    "Echo", "Flint", "Fox", "Gravel", "Hatchet", "Hawk", "Hickory", "Jinx", "Lantern", "Lucky",
    "Maple", "Mule", "Nickel", "Otter", "Pepper", "Pilgrim", "Ranger", "Rook", "Rusty", "Slim",
    "Sparrow", "Spud", "Stork", "Tex", "Thistle", "Tinker", "Torch", "Whisper", "Wren", "Zero",
)  # fmt: skip


class Replacements(Struct, frozen=True):
    """F-CAM-2a."""

    green: Annotated[int, Meta(ge=0, le=99)] = 6
    # 0 for no Veterans.
    casualties_per_veteran: Annotated[int, Meta(ge=0, le=99)] = 4


class Terms(Struct, frozen=True, kw_only=True):
    """How a mission stands in its campaign."""

    # A patrol mission has one patrol a platoon instead.
    attempts: Annotated[int, Meta(ge=1, le=5)] | None = None
    # It is fought on the map of the mission before (F-CAM-11).
    same_map: bool = False
    # Units may be left out of it (F-CAM-13).
    reserves: bool = False
    # The story, told when it is over.
    won: Text = {}
    lost: Text = {}


class Later(Struct, frozen=True):
    """A further attempt or patrol whose values differ (F-MIS-11)."""

    mission: Mission
    # Foxholes for the player to place.
    fieldworks: int


class Stage(Struct, frozen=True):
    # Its company is the campaign's, at full strength.
    mission: Mission
    terms: Terms
    # Attempts, or patrols.
    games: int
    # Attached only if mines were found on the map that is handed on.
    if_mines: tuple[UnitEntry, ...] = ()
    later: tuple[Later, ...] = ()

    def game(self, number: int) -> Later:
        """The last values that are given hold for any attempts after them."""
        return [Later(self.mission, 0), *self.later][:number][-1]


class Settings(Struct, frozen=True, kw_only=True):
    # As typed after `/campaign`.
    name: str
    title: Text = {}
    briefing: Text = {}
    won: Text = {}
    lost: Text = {}
    # A lost mission does not end it. The commander may change this before the first mission (F-CAM-7).
    play_on: bool = False
    replacements: Replacements = Replacements()
    skills: tuple[Marker, ...] = MARKERS
    names: tuple[Name, ...] = NICKNAMES


class Campaign(Settings, frozen=True, kw_only=True):
    stages: tuple[Stage, ...]
