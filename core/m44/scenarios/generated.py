"""Battles made up from a seed, so that the expert is trained and measured on maps that it cannot know."""

import json
import random

from core.m44.board import BOARDS, BoardSize, Hex, col_row, hex_at
from core.m44.files import read_scenario
from core.m44.scenario import Scenario
from core.m44.sides import ENEMY, Side

_BOARD = BOARDS[BoardSize.STANDARD]
# Each with its face, and its terrain as often as it is common.
_LANDSCAPES = (
    ("country", ("forest", "forest", "forest", "town", "hill", "hill")),
    ("country", ("forest", "town", "town", "hill")),
    ("country", ("hedgerow", "hedgerow", "hedgerow", "town", "forest", "hill")),
    ("winter", ("forest", "forest", "forest", "hill", "town")),
    ("desert", ("hill", "hill", "palm-forest", "town")),
    ("beach", ("forest", "town", "hill")),
)
_ELITES = {"infantry": "special-forces", "armor": "elite-armor"}
_FIGURES = {"truck": ", figures = 3"}
_ELITE_SHARE, _RESISTANCE_SHARE = 0.12, 0.08


def generated_scenario(seed: int | str) -> Scenario:
    """A meeting of two like armies, or an attack on a smaller one that is dug in."""
    battle = _Battle(random.Random(f"scenario {seed}"))
    return read_scenario(battle.as_toml().encode(), f"Generated {seed}").scenario


class _Battle:
    """The attacker sits at the bottom. Rows are counted from the top."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.face, kinds = chance.choice(_LANDSCAPES)
        self.landing = self.face == "beach"
        self.assault = self.landing or chance.random() < 0.55
        self.attacker = chance.choice(list(Side))
        self.terrain: dict[Hex, str] = {}
        self.obstacles: dict[Hex, str] = {}
        self.units: dict[Hex, tuple[Side, str]] = {}
        if not self.landing and chance.random() < 0.2:
            self._lay_river()
        self._scatter(kinds)
        self._raise_armies()
        if self.assault:
            self._fortify()

    def as_toml(self) -> str:
        chance, attacker, defender = self.chance, self.attacker, ENEMY[self.attacker]
        cards = chance.choice(((5, 4), (6, 4), (5, 5), (4, 5), (6, 5)) if self.assault else ((5, 5), (4, 4)))
        units = [
            f'{{ at = "{_BOARD.names[at]}", side = "{side}", type = "{kind}"{_FIGURES.get(kind, "")} }}'
            for at, (side, kind) in self.units.items()
        ]
        lines = [
            f'face = "{self.face}"',
            f'bottom = "{attacker}"',
            f"medals = {chance.choice((4, 5, 5, 6))}",
            f"cards = {{ {attacker} = {cards[0]}, {defender} = {cards[1]} }}",
            f"units = [{', '.join(units)}]",
            f"objectives = [{', '.join(self._objectives())}]",
        ]
        for table, placed in (("terrain", self.terrain), ("obstacles", self.obstacles)):
            lines.append(f"[{table}]")
            for kind in sorted(set(placed.values())):
                lines.append(
                    f"{kind} = {json.dumps([_BOARD.names[at] for at in placed if placed[at] == kind])}"
                )
        return "\n".join(lines)

    def _lay_river(self) -> None:
        row = self.chance.choice((3, 4))
        self.terrain = dict.fromkeys(_BOARD.row(row), "river")
        for first in (1, 9, 17):
            self.obstacles[hex_at(2 * self.chance.randint(first // 2, first // 2 + 3) + row % 2, row)] = (
                "bridge"
            )

    def _scatter(self, kinds: tuple[str, ...]) -> None:
        """In small clumps."""
        land = _rows(0, 3) if self.landing else _rows(0, 8)
        wanted = len(self.terrain) + round(len(land) * self.chance.uniform(0.14, 0.32))
        while len(self.terrain) < wanted:
            at, kind = self.chance.choice(land), self.chance.choice(kinds)
            for _ in range(1 if kind == "town" else self.chance.randint(1, 3)):
                if at in land:
                    self.terrain.setdefault(at, kind)
                at = self.chance.choice(_BOARD.neighbours[at])

    def _raise_armies(self) -> None:
        chance = self.chance
        army = ["infantry"] * chance.randint(5, 8) + ["armor"] * chance.choice((0, 1, 2, 2, 3, 4))
        army += ["artillery"] * chance.choice((0, 1, 1))
        army += ["truck"] * (not self.landing and chance.random() < 0.2)
        if not self.assault:
            self._deploy(self.attacker, army, _rows(6, 8))
            self._deploy(ENEMY[self.attacker], army, _rows(0, 2))
            return
        stronger = [*army, *chance.choices(("infantry", "infantry", "armor"), k=1 + 2 * self.landing)]
        self._deploy(self.attacker, stronger, _rows(6 + self.landing, 8))
        army = [kind for kind in army if kind != "armor" or chance.random() < 0.5]
        cover = [at for at in _rows(0, 4) if at in self.terrain]
        self._deploy(ENEMY[self.attacker], army, _rows(0, 3) + 2 * cover)

    def _deploy(self, side: Side, army: list[str], hexes: list[Hex]) -> None:
        resistance = side is Side.ALLIES and not self.landing and self.chance.random() < _RESISTANCE_SHARE
        for kind in army:
            free = [at for at in hexes if at not in self.units and self.terrain.get(at) != "river"]
            if kind != "infantry":
                free = [at for at in free if at not in self.terrain] or free
            elite = self.chance.random() < _ELITE_SHARE
            kind = "resistance" if resistance and kind == "infantry" else kind
            self.units[self.chance.choice(free)] = (side, _ELITES.get(kind, kind) if elite else kind)

    def _fortify(self) -> None:
        chance = self.chance
        for at, (side, kind) in self.units.items():
            if side is not self.attacker and kind in ("infantry", "artillery") and chance.random() < 0.35:
                bunker = self.terrain.get(at) in (None, "hill") and chance.random() < 0.2 + 0.4 * self.landing
                self.obstacles[at] = "bunker" if bunker else "sandbags"
        bare = [at for at in _rows(3, 5) if not (at in self.terrain or at in self.units)]
        for at in chance.sample(bare, chance.choice((0, 0, 3)) + 5 * self.landing):
            self.obstacles[at] = "hedgehog" if self.landing and col_row(at)[1] == 5 else "wire"

    def _objectives(self) -> list[str]:
        places = [
            at
            for at in (_rows(0, 4) if self.assault else _rows(3, 5))
            if self.terrain.get(at) in ("town", "hill") or self.obstacles.get(at) == "bridge"
        ]
        side = f', side = "{self.attacker}"' * self.assault
        if len(places) >= 3 and self.chance.random() < 0.15:
            hexes = json.dumps([_BOARD.names[at] for at in self.chance.sample(places, 3)])
            return [f'{{ at = {hexes}, kind = "majority", needed = {self.chance.randint(1, 2)}{side} }}']
        kind = self.chance.choice(("temporary", "temporary", "temporary", "permanent"))
        chosen = self.chance.sample(places, min(len(places), self.chance.choice((0, 1, 2, 3))))
        return [f'{{ at = "{_BOARD.names[at]}", kind = "{kind}"{side} }}' for at in chosen]


def _rows(first: int, last: int) -> list[Hex]:
    return [at for row in range(first, last + 1) for at in _BOARD.row(row)]
