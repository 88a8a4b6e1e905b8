"""Orders for supporting fire and pyrotechnics (F-ACT-3, F-ACT-33, F-ACT-34, F-ACT-37)."""

from collections.abc import Iterable

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.attempts import Attempt, Outcome, plan
from core.fof.board.sight import cards_seen, sees
from core.fof.charts.action_deck import Mark
from core.fof.charts.agencies import AgencyKind, Shell
from core.fof.charts.items import COLOURED_SMOKES, FLARES, LONG_RANGE_RADIOS, PYROTECHNICS, Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import ENEMY, US, MissionType, Source
from core.fof.charts.units import Kind
from core.fof.command.signals import deploy, too_dark_for_smoke
from core.fof.fire.basic import aim_at, can_give_fire, may_face, reach, stop_firing, weapon_ready
from core.fof.fire.indirect import place_mission, point_of_impact
from core.fof.grid import Place, distance, neighbours
from core.fof.orders.fire_control import own_troops_warning
from core.fof.orders.order import INFANTRY, Command, Order, place_of
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State, Support
from core.fof.steps import ChooseBattalionFire
from core.fof.units.unit import Unit

_FIRED = (*FLARES, Item.HAND_FLARE)


class Deploy(Order):
    kind = OrderKind.DEPLOY
    stirs = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return any(item in PYROTECHNICS for item in unit.load)

    def targets(self, command: Command) -> Iterable[Target]:
        state, _, unit = command
        near = sorted(place for place in (unit.at, *neighbours(unit.at)) if place in state.map)
        carried = [item for item in PYROTECHNICS if item in unit.load]
        return [Target(at, item=item) for item in carried for at in (near if item in _FIRED else [None])]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        state, _, unit = command
        if target.at and distance(unit.at, target.at) > 1:
            return Refused(phrase("A flare goes on its user's card or an adjacent one."), "F-COM-6")
        if target.item in COLOURED_SMOKES and too_dark_for_smoke(state, unit.at):
            return Refused(phrase("Coloured smoke cannot be seen in the dark. Use a flare."), "F-COM-6")
        return None

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        meaning = command.state.signals.get(target.item) if target.item else None
        return [phrase("It signals: {meaning}.", meaning=meaning.label)] if meaning else ()

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        assert target.item
        deploy(referee, command.unit, target.item, target.at or command.unit.at)


def why_unavailable(state: State, kind: AgencyKind) -> Refused | None:
    if state.event and state.event.agency is kind:
        return Refused(
            phrase("{agency}: on the move, and out of reach this turn.", agency=kind.label), "F-EVT-2"
        )
    if kind is AgencyKind.AIR and state.limited_visibility:
        return Refused(phrase("Aircraft cannot strike in limited visibility."), "F-IND-6")
    return None


def _listed_cards(state: State, unit: Unit, kind: AgencyKind | None) -> int:
    agency = state.mission.agency(kind) if kind else None
    if agency is None:
        return 0
    if unit.kind is Kind.CO_HQ:
        return agency.co_cards
    return agency.own_observer_cards if unit.agency is kind else agency.other_observer_cards


def _support(state: State, target: Target) -> Support:
    support = state.supporting(target.agency)
    assert support
    return support


class ObserverOrder(Order):
    takers = INFANTRY
    while_riding = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return bool(state.support) and unit.kind in (Kind.OBSERVER, Kind.CO_HQ)

    def refusal(self, command: Command) -> Refused | None:
        if not any(radio in command.unit.load for radio in LONG_RANGE_RADIOS):
            return Refused(phrase("It has no battalion or fire-direction radio."), "F-IND-1")
        return None

    def _why_not_ask(self, command: Command, kind: AgencyKind | None, shell: Shell | None) -> Refused | None:
        support = command.state.supporting(kind)
        if support is None or shell is None or not _listed_cards(command.state, command.unit, kind):
            return Refused(phrase("It may not call on that agency."), "F-IND-1")
        if not support.missions.get(shell):
            reason = phrase(
                "{agency}: no mission is left of {shell}.", agency=support.kind.label, shell=shell.label
            )
            return Refused(reason, "F-IND-1")
        return why_unavailable(command.state, support.kind)


class CallForFire(ObserverOrder):
    kind = OrderKind.CALL_FOR_FIRE
    no_target = phrase("It sees no card that a mission could be called on.")

    def targets(self, command: Command) -> Iterable[Target]:
        state, _, unit = command
        seen = [place for place in cards_seen(state, unit) if not place.staging]
        enemies = sorted({enemy.at for enemy in state.side(ENEMY) if enemy.spotted})
        anywhere = [card.at for card in state.cards if state.light and not card.at.staging]
        places = {Shell.HE: enemies, Shell.WP: seen, Shell.LIGHT: anywhere, Shell.SALVO: enemies}
        return [
            Target(place, agency=support.kind, shell=shell)
            for shell in Shell
            for support in state.support
            if support.missions.get(shell)
            for place in places[shell]
        ]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        state, _, unit = command
        place = place_of(target)
        if refusal := self._why_not_ask(command, target.agency, target.shell):
            return refusal
        if target.shell is not Shell.LIGHT and not sees(state, unit, place):
            return Refused(phrase("It has no line of sight to {card}.", card=str(place)), "F-IND-1")
        if target.shell in (Shell.HE, Shell.SALVO) and not state.opponents(unit, place):
            return Refused(phrase("{card} holds no spotted enemy.", card=str(place)), "F-IND-1")
        if self.attempt(command, target).cards < 1:
            return Refused(phrase("With its experience, it would draw no card for that agency."), "F-GEN-3")
        return None

    def attempt(self, command: Command, target: Target) -> Attempt:
        state, _, unit = command
        registered = (Source.TARGET_MARKER, int(_support(state, target).target_marker == target.at))
        base = _listed_cards(state, unit, target.agency)
        return plan(state, unit, Mark.BURST, registered, base=base, spoiler=Mark.SHORT)

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        return () if target.shell is Shell.LIGHT else own_troops_warning(command.state, target)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        if not outcome.success:
            return
        state, _, unit = command
        support, shell = _support(state, target), target.shell
        agency = state.mission.agency(support.kind)
        assert shell and agency
        place = point_of_impact(referee, unit, place_of(target), outcome)
        short = Mark.SHORT in outcome.icons
        support.missions[shell] -= 1
        place_mission(referee, US, support.kind, shell, place, short=short)
        if support.kind is not AgencyKind.AIR:
            support.target_marker = place
        if (
            agency.battalion_fire
            and Mark.TRIPLE_BURST in outcome.icons
            and not short
            and shell in (Shell.HE, Shell.WP)
        ):
            referee.then(ChooseBattalionFire(support.kind, shell, place))


class IndirectLay(Order):
    kind = OrderKind.INDIRECT_LAY
    takers = INFANTRY
    in_general_initiative = False
    no_target = phrase("No enemy has been spotted.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.type.mortar_section

    def refusal(self, command: Command) -> Refused | None:
        state, _, unit = command
        if unit.out_of_ammo:
            return Refused(phrase("It has no shells."), "F-UNIT-8")
        if not weapon_ready(state, unit):
            reason = phrase(
                "Mortars cannot fire while Exposed, or from woods, enclosed cover or the staging area."
            )
            return Refused(reason, "F-FIRE-8")
        return None

    def targets(self, command: Command) -> Iterable[Target]:
        return map(Target, sorted({enemy.at for enemy in command.state.side(ENEMY) if enemy.spotted}))

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        state, hq, unit = command
        place = place_of(target)
        if not 1 <= distance(unit.at, place) <= unit.range:
            return Refused(phrase("{card} is out of range.", card=str(place)), "F-IND-5")
        if not sees(state, hq, place) or not state.opponents(unit, place):
            return Refused(
                phrase("{hq} sees no spotted enemy on {card}.", hq=hq.tag, card=str(place)), "F-IND-5"
            )
        return None

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        return own_troops_warning(command.state, target)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        stop_firing(command.state, command.unit)
        command.unit.indirect_lay = target.at


def _why_too_early(state: State) -> Refused | None:
    if state.enemy_ever_spotted:
        return None
    return Refused(phrase("Final protective fire must wait until an enemy has been spotted."), "F-IND-7")


class FireFpl(Order):
    kind = OrderKind.FIRE_FPL
    takers = INFANTRY
    starred = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.fpl is not None

    def refusal(self, command: Command) -> Refused | None:
        state, _, unit = command
        if unit.firing_fpl:
            return self.refuse(phrase("It is already firing its final protective line."))
        if not unit.tripod or not can_give_fire(state, unit) or not self._line(command):
            return Refused(phrase("The gun cannot fire along its line now."), "F-IND-7")
        if state.opponents(unit, unit.at) and may_face(state, unit, unit.at):
            return Refused(phrase("It must fire at the enemy on its own card."), "F-FIRE-4")
        return _why_too_early(state)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, _, unit = command
        unit.firing_fpl = True
        aim_at(state, unit, self._line(command)[-1], state.occupants())

    def _line(self, command: Command) -> list[Place]:
        state, _, unit = command
        return [at for at in reach(state, unit, unit.fpl) if may_face(state, unit, at)] if unit.fpl else []


class FireFpf(ObserverOrder):
    kind = OrderKind.FIRE_FPF
    starred = True
    no_target = phrase("No agency has a card set for final protective fire.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return state.mission.type is MissionType.DEFENSIVE and super().concerns(state, unit)

    def refusal(self, command: Command) -> Refused | None:
        return super().refusal(command) or _why_too_early(command.state)

    def targets(self, command: Command) -> Iterable[Target]:
        return [Target(support.fpf, agency=support.kind) for support in command.state.support if support.fpf]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        return self._why_not_ask(command, target.agency, Shell.HE)

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        return own_troops_warning(command.state, target)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        support = _support(command.state, target)
        support.missions[Shell.HE] -= 1
        place_mission(referee, US, support.kind, Shell.HE, place_of(target))
