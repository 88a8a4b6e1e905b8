"""Rough odds of being hit, for both sides (F-NCM-1, F-DECK-5)."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from core.fof.board.movement import MINE_CARDS
from core.fof.charts.action_deck import ACTION_CARDS, Mark
from core.fof.charts.readings import CombatResult, combat_result, contact_cards, success_chance
from core.fof.charts.terms import ENEMY, US, VOF_VALUES, Letter, Side, Vof
from core.fof.commander.situation import Situation, on_foot, worth
from core.fof.fire.markers import EXPLOSIVES
from core.fof.grid import Place, between, distance, ray
from core.fof.view import FireView, UnitView

# A net combat modifier that stands for no fire at all.
SAFE = 99
EXPOSED = -2
_HARM = {CombatResult.HIT: 1.0, CombatResult.PIN: 0.25, CombatResult.MISS: 0.0}
# What an unknown enemy is taken to fire.
_USUAL_FIRE = VOF_VALUES[Vof.AUTOMATIC]
# How much next turn's danger counts beside this turn's.
_LATER = 0.7


@cache
def harm(ncm: int) -> float:
    """The chance of a hit, with a pin as a part of one."""
    if ncm > SAFE // 2:
        return 0.0
    results = [combat_result(card, ncm) for card in ACTION_CARDS.values()]
    return sum(_HARM[result] for result in results) / len(results)


class Danger:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self._lines: dict[tuple[Place, Side], list[FireView]] = defaultdict(list)
        for line in situation.view.fire:
            crossed = between(line.origin, line.target) if line.pdf else ()
            for place in (*crossed, line.target, *self._beyond(line)) if line.vof is not Vof.GRENADE else ():
                self._lines[place, line.side].append(line)
        # Hundreds of moves lead to the same few cards.
        self.threat = cache(self._threat)
        self._risk = cache(self._risk_to_anyone)

    def _beyond(self, line: FireView) -> list[Place]:
        """Our fire at an empty card carries on to the first unit behind it (F-FIRE-5)."""
        situation = self.situation
        if (
            line.side is not US
            or not line.pdf
            or situation.ours_at(line.target)
            or situation.enemies_at(line.target)
        ):
            return []
        longest = max(situation.units[tag].range for tag in line.units)
        farther = ray(line.origin, line.pdf)[distance(line.origin, line.target) : longest]
        return [place for place in farther if place in situation.map and situation.sees(line.origin, place)]

    def blast_under(self, place: Place, letter: str) -> bool:
        """A grenade or charge on a cover marker also hits those who enter it."""
        markers = self.situation.map[place].markers
        return bool(letter) and any(marker.vof in EXPLOSIVES and marker.cover == letter for marker in markers)

    def lines_on(self, place: Place, side: Side) -> list[FireView]:
        """The fire that falls on a card, or would if someone stepped into it."""
        return self._lines[place, side]

    def own_fire_on(self, place: Place, leaving: Collection[str] = ()) -> list[FireView]:
        lines = self.lines_on(place, US)
        return [line for line in lines if line.origin != place and set(line.units).difference(leaving)]

    def dimness(self, place: Place) -> int:
        """What darkness, weather and smoke add against direct fire."""
        card, view = self.situation.map[place], self.situation.view
        return max(0, view.light - card.illumination) + view.weather + card.smoke

    def shells_on(self, place: Place) -> int:
        """Only a Pending marker will still be there when combat is resolved (F-3.7.1a)."""
        return min((shell.value for shell in self.situation.map[place].shells if shell.pending), default=SAFE)

    def _threat(self, place: Place) -> int:
        """The strongest direct fire that the enemy has on a card, or would open on it."""
        situation, card = self.situation, self.situation.map[place]
        fires = [VOF_VALUES[line.vof] for line in self.lines_on(place, ENEMY)]
        for enemy in situation.enemies:
            would_open = not enemy.firing_at and situation.reaches(enemy.at, place, enemy.range)
            if enemy.vof and (would_open or enemy.at == place):
                fires.append(VOF_VALUES[Vof.PINNED if enemy.pinned else enemy.vof])
        if card.unspotted:
            fires.append(_USUAL_FIRE)
        return min(fires, default=SAFE) + self.dimness(place) - card.crossfire

    def risk(self, unit: UnitView, place: Place, cover: int, exposure: float, blast: int = SAFE) -> float:
        """What it stands to lose there, now and next turn. `exposure` is the chance that it is Exposed."""
        return worth(unit) * self._risk(place, cover + unit.pinned, exposure, blast)

    def present_risk(self, unit: UnitView) -> float:
        cover = self.situation.cover_value(unit.at, unit.cover)
        return self.risk(unit, unit.at, cover, unit.exposed, self._blast_on(unit))

    def _blast_on(self, unit: UnitView) -> int:
        markers = self.situation.map[unit.at].markers
        return (
            sum(VOF_VALUES[marker.vof] for marker in markers if marker.vof and unit.tag in marker.units)
            or SAFE
        )

    def _risk_to_anyone(self, place: Place, cover: int, exposure: float, blast: int) -> float:
        if place.staging:
            return 0.0
        shelter = self.situation.concealment(place) + cover

        def under(fire: int) -> float:
            return exposure * harm(fire + shelter + EXPOSED) + (1 - exposure) * harm(fire + shelter)

        threat = self.threat(place)
        now = under(min(threat, self.shells_on(place), blast))
        ambush = self.contact_chance(place) * under(_USUAL_FIRE + self.dimness(place))
        return max(now, ambush) + _LATER * harm(threat + shelter)

    def mine_risk(self, unit: UnitView, place: Place) -> float:
        """Of entering a card, or moving within it (F-WPN-8)."""
        if not self.situation.map[place].mines:
            return 0.0
        blast = harm(VOF_VALUES[Vof.MINE] + self.situation.concealment(place) + EXPOSED)
        cards = 1 if unit.type.engineers and unit.good_order else MINE_CARDS
        return worth(unit) * success_chance(Mark.BURST, cards) * blast

    def contact_chance(self, place: Place) -> float:
        letters = [letter or Letter.B for letter in self.situation.map[place].contacts]
        if not letters:
            return 0.0
        cards = contact_cards(min(letters), self.situation.view.activity)
        return success_chance(Mark.CONTACT, cards) if cards else 1.0

    def shelter_of(self, enemy: UnitView) -> int:
        """All that an enemy adds to any fire on it."""
        situation, card = self.situation, self.situation.map[enemy.at]
        marked = sum(marker.vof is None and enemy.tag in marker.units for marker in card.markers)
        guarded = (
            situation.concealment(enemy.at) + situation.cover_value(enemy.at, enemy.cover) + enemy.pinned
        )
        return guarded + EXPOSED * enemy.exposed - marked - card.crossfire - card.near_miss

    def fire_on(self, enemy: UnitView) -> int:
        """The strongest of our fire that will fall on an enemy this turn."""
        place = enemy.at
        direct = min((VOF_VALUES[line.vof] for line in self.lines_on(place, US)), default=SAFE)
        return min(direct + self.dimness(place), self.shells_on(place), self._blast_on(enemy))

    def added_harm(self, enemy: UnitView, fire: int) -> float:
        """What that fire would do to it, beyond what ours does already."""
        if not on_foot(enemy):
            return 0.0
        shelter = self.shelter_of(enemy)
        return worth(enemy) * max(0.0, harm(fire + shelter) - harm(self.fire_on(enemy) + shelter))
