"""What it is worth to be within reach of orders (F-COM-1, F-COM-2, F-COM-4)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from core.fof.charts.items import Item
from core.fof.charts.units import STAFF, Kind, Rank
from core.fof.commander.situation import Area, Situation, area, leads, on_foot
from core.fof.grid import distance
from core.fof.view import UnitView

# A squad within its HQ's hearing, and a platoon HQ within the company HQ's reach.
_VOICE = 0.2
_LINK = 0.3


class Network:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self._groups: dict[Area, frozenset[str]] = defaultdict(frozenset)
        for unit in filter(on_foot, situation.ours):
            self._groups[area(unit)] |= {unit.tag}
        self._heard: dict[frozenset[str], float] = {}

    def gain(self, movers: Sequence[UnitView], to: Area) -> float:
        tags = {unit.tag for unit in movers}
        gain = self._voices(self._groups[to] | tags) - self._voices(self._groups[to])
        for left in sorted({area(unit) for unit in movers}):
            gain += self._voices(self._groups[left] - tags) - self._voices(self._groups[left])
        if any(unit.rank in (Rank.PLATOON, Rank.COMPANY) for unit in movers):
            gain += _LINK * (self._links(dict.fromkeys(tags, to)) - self._links_now)
        return gain

    def _voices(self, group: frozenset[str]) -> float:
        """Of units that share an area."""
        if group not in self._heard:
            units = [self.situation.units[tag] for tag in sorted(group)]
            leaders = list(filter(leads, units))
            self._heard[group] = _VOICE * sum(
                _need(unit) * max((_authority(leader, unit) for leader in leaders), default=0.0)
                for unit in units
                if not unit.rank
            )
        return self._heard[group]

    @cached_property
    def _links_now(self) -> int:
        return self._links({})

    def _links(self, moved: Mapping[str, Area]) -> int:
        """A phone is taken to reach only the next card, where no line is needed."""
        co = self.situation.company_hq
        if co is None:
            return 0
        hub, hub_cover = moved.get(co.tag) or area(co)
        linked = 0
        for hq in self.situation.platoon_hqs.values():
            place, cover = moved.get(hq.tag) or area(hq)
            near = distance(hub, place) <= 1
            shared = co.load.keys() & hq.load.keys()
            by_radio = (
                Item.COMPANY_RADIO in shared
                and not (cover or hub_cover)
                and (near or (hub.staging and place.staging) or self.situation.sees(hub, place, radio=True))
            )
            linked += by_radio or (near and Item.PHONE in shared) or (hub, hub_cover) == (place, cover)
        return linked


def _need(unit: UnitView) -> float:
    return 1.0 if unit.type.squad or unit.kind is Kind.OBSERVER else 0.5


def _authority(leader: UnitView, unit: UnitView) -> float:
    """Its own platoon HQ is the best company for a unit, since only he can move them all at once."""
    if leader.rank is Rank.PLATOON:
        return float(leader.platoon == unit.platoon or unit.type.team)
    return 0.8 if leader.rank in STAFF else 0.4
