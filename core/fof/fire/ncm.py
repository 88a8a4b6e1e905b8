"""The fire that applies to a unit, and its net combat modifier (F-FIRE-1, F-FIRE-6, F-NCM-1, F-NCM-2)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.fof.board.sight import light_on
from core.fof.charts.agencies import AgencyKind
from core.fof.charts.readings import clamped
from core.fof.charts.terms import SNIPER_VICTIM, VOF_VALUES, Source, Term, Vof, terms, total
from core.fof.fire.basic import in_crossfire
from core.fof.fire.markers import EXPLOSIVES, markers_on
from core.fof.grid import Place, bearing
from core.fof.state import State
from core.fof.units.unit import Unit

DIRECT = (Vof.PINNED, Vof.SMALL_ARMS, Vof.AUTOMATIC, Vof.HEAVY, Vof.SNIPER)
SHELLS = (Vof.INCOMING, Vof.AIR_STRIKE)
PLUNGING = (*SHELLS, Vof.INDIRECT_LAY)
_AIMED = (*DIRECT, Vof.INDIRECT_LAY)
_BLASTS = (*SHELLS, *EXPLOSIVES, Vof.NEAR_MISS)
_UNCROWDED = 3


class Fire(NamedTuple):
    vof: Vof
    value: int
    origin: Place | None = None
    firer: int | None = None


class Ncm(NamedTuple):
    vof: Vof
    modifiers: tuple[Term, ...]

    @property
    def value(self) -> int:
        return clamped(total(self.modifiers))


class Circumstances(NamedTuple):
    """All that F-NCM-2 asks about a unit and its card, but for the terrain."""

    cover: int
    # The steps under its cover marker.
    sheltered: int
    pinned: bool
    exposed: bool
    crossfire: bool
    concentrated: int
    near_miss: bool
    burst: int
    smoke: int
    visibility: int


NEAR_MISS = Fire(Vof.NEAR_MISS, VOF_VALUES[Vof.NEAR_MISS])


def explosion(blasts: Sequence[Vof]) -> Fire:
    """Grenades and charges on one target add up."""
    return Fire(min(blasts, key=VOF_VALUES.__getitem__), sum(VOF_VALUES[vof] for vof in blasts))


def fire_on(state: State, unit: Unit) -> list[Fire]:
    """A unit is under fire if there is any."""
    card = state.map[unit.at]
    fire = [
        Fire(marker.vof, VOF_VALUES[marker.vof], marker.origin, marker.unit)
        for marker in card.fire
        if marker.origin != unit.at or marker.side is not unit.side
    ]
    if unit.sniped:
        fire.append(Fire(Vof.SNIPER, SNIPER_VICTIM))
    for mission in card.missions:
        if not mission.pending:
            fire.append(
                Fire(Vof.AIR_STRIKE if mission.agency is AgencyKind.AIR else Vof.INCOMING, mission.value)
            )
    if blasts := [
        marker.vof for marker in markers_on(state, unit) if marker.vof and marker.vof in EXPLOSIVES
    ]:
        fire.append(explosion(blasts))
    if unit.mined:
        fire.append(Fire(Vof.MINE, VOF_VALUES[Vof.MINE]))
    if card.near_miss and not fire:
        fire.append(NEAR_MISS)
    return fire


def concealment(state: State, unit: Unit, against: Vof, fire: list[Fire]) -> int:
    """F-TER-2."""
    card = state.map[unit.at]
    if against in PLUNGING:
        return card.terrain.low
    origins = [each.origin for each in fire if each.origin and each.vof in DIRECT]
    if card.near_miss or any(each.vof is Vof.GRENADE for each in fire):
        origins += card.lobbed_from
    return max((card.concealment(bearing(unit.at, origin)) for origin in origins), default=card.terrain.low)


def net_combat_modifier(state: State, unit: Unit) -> Ncm | None:
    """The lowest total of any fire that applies to it; None if none does."""
    fire = fire_on(state, unit)
    if not fire:
        return None
    card, cover, markers = state.map[unit.at], state.cover_of(unit), markers_on(state, unit)
    circumstances = Circumstances(
        cover=cover.type.value if cover and not any(m.cancels_cover for m in markers) else 0,
        sheltered=sum(other.steps for other in state.at(unit.at) if other.cover == unit.cover)
        if cover
        else 0,
        pinned=unit.pinned,
        exposed=unit.exposed or unit.aboard is not None,
        crossfire=in_crossfire(state, unit.at),
        concentrated=sum(marker.vof is None for marker in markers),
        near_miss=card.near_miss,
        burst=card.terrain.burst,
        smoke=card.smoke,
        visibility=light_on(state, unit.at) + state.weather,
    )
    return lowest_ncm(fire, circumstances, lambda vof: concealment(state, unit, vof, fire))


def lowest_ncm(fire: Sequence[Fire], target: Circumstances, terrain: Callable[[Vof], int]) -> Ncm:
    """`terrain` gives the card's cover and concealment against a kind of fire."""
    against_all = terms(
        (Source.COVER, target.cover),
        (Source.PINNED, int(target.pinned)),
        (Source.EXPOSED, -2 * target.exposed),
        (Source.CROSSFIRE, -target.crossfire),
        (Source.CONCENTRATED, -target.concentrated),
    )

    def against(vof: Vof, value: int) -> Ncm:
        particular = terms(
            (Source.NEAR_MISS, -(target.near_miss and vof is not Vof.NEAR_MISS)),
            (Source.BURST, target.burst * (vof in PLUNGING)),
            (Source.CROWDED, -max(0, target.sheltered - _UNCROWDED) * (vof in _BLASTS)),
            (Source.SMOKE, target.smoke * (vof in _AIMED)),
            (Source.VISIBILITY, target.visibility * (vof in _AIMED)),
        )
        ground = terms((Source.TERRAIN, terrain(vof)))
        return Ncm(vof, (Term(Source.VOF, value), *ground, *against_all, *particular))

    kinds = dict.fromkeys((each.vof, each.value) for each in fire)
    return min((against(*kind) for kind in kinds), key=lambda ncm: total(ncm.modifiers))


def flame_modifier(state: State, unit: Unit) -> Ncm:
    return flame_ncm(concealment(state, unit, Vof.FLAME, fire_on(state, unit)))


def flame_ncm(terrain: int) -> Ncm:
    """F-WPN-6."""
    return Ncm(Vof.FLAME, (Term(Source.VOF, VOF_VALUES[Vof.FLAME]), *terms((Source.TERRAIN, terrain))))
