"""Making the players' view, with nothing in it that is hidden from them (F-GEN-5)."""

from collections.abc import Iterator
from copy import copy

from msgspec import msgpack
from msgspec.structs import replace

from core.fof.board.card import Card
from core.fof.board.cover import cover_left
from core.fof.campaign.tour import Tour, enemy_stays
from core.fof.charts.items import Item
from core.fof.charts.terms import US, Control, Vof
from core.fof.charts.units import Kind
from core.fof.command.chain import headquarters, most_saved, seat_of, spendable, why_not_command
from core.fof.command.communication import why_battalion_is_silent, why_out_of_touch
from core.fof.fire.basic import in_crossfire
from core.fof.fire.fire_lines import fire_lines, known_firers, strongest
from core.fof.fire.markers import markers_on
from core.fof.fire.ncm import net_combat_modifier
from core.fof.grid import Place, bearing
from core.fof.log import MissionLog
from core.fof.orders.support import why_unavailable
from core.fof.sequence.driver import asking
from core.fof.state import State
from core.fof.steps import Impulse
from core.fof.units.unit import Unit
from core.fof.victory import cleared, goals, objective_reached, score, secured
from core.fof.view import (
    AgencyView,
    CardView,
    CoverView,
    FireView,
    GroundView,
    HqView,
    ImpulseView,
    MarkerView,
    ShellView,
    UnitView,
    View,
)


def make_view(state: State) -> View:
    asked, impulse, at_combat = asking(state), state.impulse, _at_combat(state)
    tips = (
        tip for tip in state.mission.tips if tip.phase is state.section and tip.turn in (None, state.turn)
    )
    controls = [(control, state.controls[control]) for control in Control if control in state.controls]
    return View(
        mission=state.mission,
        turn=state.turn,
        phase=state.section,
        question=asked[0].question(asked[1]) if asked else None,
        prompt=asked[0].prompt(state, asked[1]) if asked else None,
        tips=tuple(tip.text for tip in tips),
        activity=state.activity,
        tactic=state.tactic,
        counterattack_until=state.counterattack_until if state.counterattack_until >= state.turn else None,
        light=state.light,
        weather=state.weather,
        limited_visibility=state.limited_visibility,
        event=state.event.kind if state.event else None,
        lead_row=state.event.lead_row if state.event else 0,
        cards=tuple(_card(state, card, controls) for card in state.cards),
        units=tuple(_unit(state, at_combat, unit) for unit in _known_units(state)),
        waiting_runners=tuple(runner.tag for runner in state.waiting_runners),
        fire=_fire(state),
        command=tuple(_hq(state, hq) for hq in headquarters(state)),
        impulse=_impulse(state, impulse) if impulse else None,
        agencies=tuple(
            AgencyView(
                kind=support.kind,
                missions=dict(support.missions),
                target_marker=support.target_marker,
                fpf=support.fpf,
                available=not why_unavailable(state, support.kind),
            )
            for support in state.support
        ),
        controls=dict(state.controls),
        phase_lines=tuple(state.phase_lines),
        signals=dict(state.signals),
        goals=tuple(goals(state)),
        route_reached=state.route_reached,
        objective_reached=objective_reached(state),
        broken_through=state.broken_through,
        score=score(state),
        log=_log(state),
        winner=state.winner,
        requests=tuple(state.open_requests),
        campaign=_campaign(state),
    )


def _campaign(state: State) -> Tour | None:
    """A copy. Once the company has taken the field, its skills are those that the HQs still hold."""
    if state.campaign is None:
        return None
    tour = msgpack.decode(msgpack.encode(state.campaign), type=Tour)
    held = {unit.tag: unit.skills for unit in state.units}
    for member in tour.company.members:
        if member.tag in tour.fielded:
            member.skills = list(held.get(member.tag, ()))
    return tour


def _known_units(state: State) -> list[Unit]:
    """Enemies go by tag: the order of their ids would tell which was placed first."""
    enemies = (unit for unit in state.units if unit.side is not US and unit.spotted)
    return state.side(US) + sorted(enemies, key=lambda unit: (len(unit.tag), unit.tag))


def _card(state: State, card: Card, controls: list[tuple[Control, Place]]) -> CardView:
    covers = sorted((cover for cover in card.covers if cover.letter), key=lambda cover: cover.letter)
    clear = cleared(state, card.at)
    return CardView(
        at=card.at,
        terrain=card.terrain if card.face_up else None,
        level=card.level if card.face_up else 1,
        light=card.light_borders if card.face_up else frozenset(),
        in_grid=state.mission.in_grid(card.at),
        covers=tuple(
            CoverView(
                letter=cover.letter,
                kind=cover.kind,
                own=cover.own,
                value=cover.type.value,
                upper_storey=cover.upper_storey,
                capacity=cover.capacity,
                facing=cover.facing,
            )
            for cover in covers
        ),
        cover_left=cover_left(card) if card.face_up else 0,
        contacts=tuple(marker.letter if marker.face_up else None for marker in card.contacts),
        unspotted=card.unspotted,
        under_vof=card.under_vof,
        crossfire=in_crossfire(state, card.at),
        mines=card.mines,
        near_miss=card.near_miss,
        shells=tuple(
            ShellView(
                side=each.side, agency=each.agency, shell=each.shell, value=each.value, pending=each.pending
            )
            for each in card.missions
        ),
        markers=tuple(
            MarkerView(
                vof=marker.vof,
                cover=card.letter_of(marker.cover),
                units=tuple(
                    unit.tag
                    for unit in state.at(card.at)
                    if unit.spotted and marker in markers_on(state, unit)
                ),
                critical=marker.cancels_cover,
            )
            for marker in card.markers
        ),
        smoke=card.smoke,
        burning=card.burning,
        illumination=card.illumination,
        signals=tuple(card.signals),
        line=card.line,
        ground=tuple(
            GroundView(card.letter_of(each.cover), each.item, each.number)
            for each in card.ground
            if each.known
        ),
        controls=tuple(control for control, place in controls if place == card.at),
        cleared=clear,
        secured=clear and secured(state, card.at),
    )


def _at_combat(state: State) -> State:
    """The shells on the map are not those that will hit this turn (F-OPEN-13)."""
    cards = [replace(card, missions=card.coming_missions) if card.missions else card for card in state.cards]
    return replace(state, cards=cards)


def _unit(state: State, at_combat: State, unit: Unit) -> UnitView:
    ours = unit.side is US
    ncm = net_combat_modifier(at_combat, unit) if ours and not unit.vehicle else None
    return UnitView(
        tag=unit.tag,
        kind=unit.kind,
        own=unit.own,
        side=unit.side,
        platoon=unit.platoon,
        rank=unit.rank,
        at=unit.at,
        cover=state.map[unit.at].letter_of(unit.cover),
        steps=unit.steps,
        experience=unit.experience,
        vof=unit.vof,
        range=unit.range,
        close_automatic=unit.close_automatic,
        grenades=unit.lobs,
        pinned=unit.pinned,
        exposed=unit.exposed,
        fire_team_side=unit.flipped,
        good_order=unit.good_order,
        out_of_ammo=unit.out_of_ammo,
        mined=unit.mined,
        firing_at=unit.firing_at or unit.indirect_lay,
        ncm=ncm.value if ncm else None,
        load=dict(sorted(unit.load.items())) if ours else {},
        aboard=None if unit.aboard is None else state.existing(unit.aboard).tag,
        activated=unit.awaits_vehicle_phase,
        moved_or_fired=unit.moved_or_fired,
        on_patrol=unit.on_patrol,
        agency=unit.agency if ours else None,
        fpl=unit.fpl,
    )


def _fire(state: State) -> tuple[FireView, ...]:
    grouped = fire_lines(state)
    lines = [
        FireView(
            side=side,
            origin=origin,
            target=target,
            vof=strongest(markers),
            pdf=bearing(origin, target)
            if any(marker.vof is not Vof.INDIRECT_LAY for marker in markers)
            else None,
            units=known_firers(state, markers),
        )
        for (side, origin, target), markers in grouped.items()
    ]
    for pdf in state.pdfs:
        if (pdf.side, pdf.origin, pdf.target) not in grouped:
            mortars = (
                unit.tag for unit in state.at(pdf.origin) if unit.lobbed_at == pdf.target and unit.spotted
            )
            direction = bearing(pdf.origin, pdf.target)
            lines.append(
                FireView(
                    side=pdf.side,
                    origin=pdf.origin,
                    target=pdf.target,
                    vof=Vof.GRENADE,
                    pdf=direction,
                    units=tuple(mortars),
                )
            )
    return tuple(sorted(lines, key=lambda line: (line.origin, line.target, line.side)))


def _hq(state: State, hq: Unit) -> HqView:
    co = state.first(Kind.CO_HQ)
    silent = why_battalion_is_silent(state, hq) if hq is co else co is None or why_out_of_touch(state, co, hq)
    return HqView(
        tag=hq.tag,
        seat=hq.seat,
        saved=hq.saved,
        save_limit=most_saved(state, hq),
        activated=hq.activated,
        done=hq.done,
        linked=not silent,
        reaches=tuple(unit.tag for unit in _within_call(state, hq) if not why_not_command(state, hq, unit)),
    )


def _within_call(state: State, hq: Unit) -> Iterator[Unit]:
    """To save time, those that are sure to be out of touch are not tried."""
    for unit in state.side(US):
        wired = Item.COMPANY_RADIO in unit.load or Item.PHONE in unit.load
        if unit is not hq and (wired or unit.at == hq.at or unit.vehicle or hq.vehicle):
            yield unit


def _impulse(state: State, impulse: Impulse) -> ImpulseView:
    hq, units = state.unit(impulse.hq), state.side(US)
    return ImpulseView(
        hq=hq.tag if hq else None,
        seat=seat_of(state, impulse),
        commands=impulse.commands,
        spent=impulse.spent,
        spendable=spendable(state, impulse),
        would_save=min(impulse.commands, most_saved(state, hq)),
        in_contact=tuple(
            unit.tag
            for unit in units
            if (not why_not_command(state, hq, unit) if hq else impulse.passed_to in (0, unit.platoon))
        ),
        left_out=tuple(unit.tag for unit in units if unit.id in impulse.left_out),
        readied={unit.tag: impulse.readied[unit.id] for unit in units if unit.id in impulse.readied},
    )


def _log(state: State) -> MissionLog:
    veiled = not state.winner or enemy_stays(state.campaign, state.mission, state.winner)
    roster = state.roster or state.present_roster()
    contacts = (
        replace(contact.line, package=None) if contact.never_spotted and veiled else contact.line
        for contact in state.contacts
    )
    return MissionLog(
        tuple(roster), tuple(contacts), tuple(state.event_log), tuple(state.awards), copy(state.losses)
    )
