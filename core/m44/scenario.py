"""A battle as it is set up. TOML and .m44 files both load into this."""

from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from core.m44.board import BOARDS, STRIDE, Board, BoardSize, Face, Hex
from core.m44.campaign.carried import Carried
from core.m44.cards import Card, full_deck
from core.m44.dice import Die
from core.m44.obstacles import Obstacle
from core.m44.sides import BySide, Nation, Side
from core.m44.special_rules import SpecialRules
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UnitType
from core.m44.units import Only, Powers, Recruit, Release, Unit


class Tile(Struct, frozen=True, omit_defaults=True):
    """The terrain of a hex. Exits are direction numbers (M-BRD-3), already turned."""

    at: Hex
    terrain: Terrain
    road: tuple[int, ...] = ()
    rail: tuple[int, ...] = ()
    # Where a river, stream or wadi leaves the hex; for an airfield, the ends of the runway.
    course: tuple[int, ...] = ()
    # M-TER-25
    impassable: bool = False
    blocks_artillery: bool = False


class Fixture(Struct, frozen=True, omit_defaults=True):
    """An obstacle on a hex."""

    at: Hex
    obstacle: Obstacle
    # Of a bunker or sea wall; None leaves it to M-TER-19.
    owner: Side | None = None
    # Of a bridge's deck, in degrees clockwise from north; None is whatever fits the map.
    bearing: int | None = None


class Label(Struct, frozen=True):
    at: Hex
    lines: tuple[str, ...]


class Map(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """The ground and what is built on it. It is hashable, to serve as the key of a cache."""

    size: BoardSize = BoardSize.STANDARD
    face: Face = Face.COUNTRY
    tiles: tuple[Tile, ...] = ()
    fixtures: tuple[Fixture, ...] = ()
    labels: tuple[Label, ...] = ()

    @property
    def board(self) -> Board:
        return BOARDS[self.size]

    def bare_ground(self, at: Hex, flooded: bool = False) -> Terrain:
        """The terrain of a hex that has no tile (M-BRD-9, X-TER-44)."""
        row, beach = at // STRIDE, self.board.beach_rows
        if self.face is Face.BEACH and row >= beach.start:
            return Terrain.BEACH if row in beach else Terrain.OCEAN
        return Terrain.FLOODED_FIELD if flooded else Terrain.OPEN


class Placement(Struct, frozen=True, omit_defaults=True):
    """A unit at the start. The fields are those of `Unit`."""

    at: Hex
    side: Side
    type: UnitType = UnitType.INFANTRY
    # Its starting strength; None is the usual one.
    figures: int | None = None
    # Figures already lost. They can be restored, and count for no medal.
    losses: int = 0
    nation: Nation | None = None
    boats: bool = False
    leader: bool = False
    aboard: bool = False
    camouflaged: bool = False
    steadfast: bool = False
    medals: int | None = None
    may_exit: bool = True
    car: Hex | None = None
    # Needed only for a lone locomotive; None is toward its own baseline.
    rear: int | None = None
    passengers: tuple[Recruit, ...] = ()
    powers: Powers | None = None
    frozen: Release | None = None


class Hold(StrEnum):
    """How an objective is gained and lost (M-MED-5 to M-MED-9)."""

    TEMPORARY = "temporary"
    PERMANENT = "permanent"
    MAJORITY = "majority"
    LAST_TO_OCCUPY = "last-to-occupy"
    SOLE_CONTROL = "sole-control"


class Objective(Struct, frozen=True, omit_defaults=True):
    # The medal lies on the first.
    hexes: tuple[Hex, ...]
    # Who can win it; None is either side.
    side: Side | None
    hold: Hold = Hold.TEMPORARY
    medals: int = 1
    needed: int = 1
    turn_start: bool = False
    # A side that can win it cannot win on medals without it (X-SCN-2).
    compulsory: bool = False
    # Who has the medal while the other side does not (X-SCN-3).
    default_holder: Side | None = None
    only: Only | None = None
    # The landmark on its first hex goes when the medal is won (X-SCN-7).
    removed: bool = False


class SuddenDeath(Struct, frozen=True, omit_defaults=True):
    side: Side
    hexes: tuple[Hex, ...]
    needed: int
    # It is judged only at the end of that side's turn, or only at its start (X-SCN-5).
    turn_end: bool = False
    turn_start: bool = False
    only: Only | None = None


class Exit(Struct, frozen=True, omit_defaults=True):
    side: Side
    hexes: tuple[Hex, ...]
    only: Only | None = None


class Minefield(Struct, frozen=True, omit_defaults=True):
    at: Hex
    # Who laid it; None is hostile to both.
    side: Side | None = None
    decoy_medal: bool = False
    # None is face down: to be dealt in a scenario, and unknown in a view.
    strength: int | None = None


class Text(Struct, frozen=True, omit_defaults=True):
    """A scenario's own words in one language."""

    language: str
    name: str = ""
    subtitle: str = ""
    history: str = ""
    briefing: str = ""
    victory: str = ""
    rules: str = ""


class Practice(Struct, frozen=True, omit_defaults=True):
    """Fixed hands, filled up from the deck, and the first dice to be rolled."""

    hands: BySide[tuple[Card, ...]] = BySide((), ())
    dice: tuple[Die, ...] = ()


class Scenario(Struct, frozen=True, omit_defaults=True, dict=True):
    name: str
    map: Map
    units: tuple[Placement, ...]
    # The hands at the start, and the medals needed to win.
    cards: BySide[int]
    medals: BySide[int]
    bottom: Side = Side.ALLIES
    first: Side = Side.ALLIES
    objectives: tuple[Objective, ...] = ()
    sudden_death: tuple[SuddenDeath, ...] = ()
    exits: tuple[Exit, ...] = ()
    minefields: tuple[Minefield, ...] = ()
    # Battle stars, whose meaning only the text gives.
    markers: tuple[Hex, ...] = ()
    rules: SpecialRules = SpecialRules()
    texts: tuple[Text, ...] = ()
    # Prose rules, and pieces left out, that the players must be told are not enforced.
    not_enforced: tuple[str, ...] = ()
    practice: Practice | None = None
    # Those of the markers that are exit arrows for which the file names no side.
    arrows: tuple[Hex, ...] = ()
    # No file has this: a campaign adds it.
    campaign: Carried | None = None

    @property
    def board(self) -> Board:
        return BOARDS[self.map.size]

    @cached_property
    def overlord(self) -> bool:
        return self.map.size == "overlord"

    @cached_property
    def breakthrough(self) -> bool:
        return self.map.size == "breakthrough"

    @cached_property
    def contested(self) -> frozenset[Hex]:
        """The hexes on which a unit's coming or going can change the medals."""
        if self.rules.empty_sections:
            return frozenset(self.board.hexes)
        goals: list[Objective | SuddenDeath] = [*self.objectives, *self.sudden_death]
        return frozenset(at for goal in goals for at in goal.hexes)

    def deck(self) -> list[Card]:
        cards = full_deck(breakthrough=self.breakthrough, air_power=not self.rules.no_air_power)
        return [card for card in cards if card not in self.rules.removed_cards]  # X-SCN-8

    def admits(self, only: Only | None, unit: Unit) -> bool:
        """X-SCN-4. Units are numbered from 1, in the order in which they are set up."""
        if only is None or unit.kind.arm in only.arms or unit.type in only.types:
            return True
        return 0 < unit.id <= len(self.units) and self.units[unit.id - 1].at in only.starts

    def exits_for(self, unit: Unit) -> list[Hex]:
        ways = (way for way in self.exits if way.side is unit.side and self.admits(way.only, unit))
        return [at for way in ways for at in way.hexes] if unit.may_exit else []

    def text(self, language: str) -> Text:
        """The words in that language, else in English, else in the first language that it has."""
        by_language = {text.language: text for text in self.texts}
        fallback = self.texts[0] if self.texts else Text(language, self.name)
        return by_language.get(language) or by_language.get("en") or fallback


class Pace(StrEnum):
    """Whether standing orders answer for the player who is not on turn, or he is asked."""

    QUICK = "quick"
    STRICT = "strict"


class Setup(Struct, frozen=True):
    scenario: Scenario
    pace: Pace = Pace.QUICK
