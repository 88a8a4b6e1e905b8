"""One battle, from its declaration to its flags (M-BAT-10)."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.actions import PASS, PLAYING, ROLL, Ask
from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex, distance
from core.m44.cards import Card
from core.m44.combat import targeting
from core.m44.combat.hits import hitting_faces
from core.m44.combat.losses import wound
from core.m44.combat.retreat import flee
from core.m44.dice import Die, Term, total
from core.m44.effects import EFFECTS
from core.m44.events import Assault, Battled, Cause
from core.m44.hands import draw
from core.m44.movement.travel import remove_wire
from core.m44.previews import BattlePreview
from core.m44.referee import Referee
from core.m44.seats import seat_for
from core.m44.sides import ENEMY, Side
from core.m44.specials.card_rules import is_barred
from core.m44.specials.nations import has_stiff_upper_lip
from core.m44.state import State
from core.m44.steps import Question, Task
from core.m44.topics import TOPICS, Topic
from core.m44.turn_summary import Shot
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Unit

AMBUSH = PLAYING[Card.AMBUSH]
_DECLINING = Option(PASS, commits=True)
_LAST_STAND = Term(1, TOPICS[Topic.BRITISH].name, "X-BRI-1")
_CROSSHAIRS = 3
_WEAK = 2


def declare(referee: Referee, unit: Unit, target: Hex, *, overrun: bool = False) -> None:
    state = referee.state
    referee.show_cards()
    order = state.orders[unit.id]
    state.orders[unit.id] = replace(order, battles=order.battles + 1)
    referee.then(Fire(unit.guns, target, overrun))
    if distance(unit.guns, target) == 1:
        referee.then(AmbushWindow(ENEMY[unit.side].value, target, unit.guns))


def strike(
    referee: Referee,
    kind: Assault,
    attacker: Unit | None,
    at: Hex,
    terms: tuple[Term, ...],
    hits_on: frozenset[Die],
) -> tuple[Unit | None, int]:
    """Roll against the unit on a hex. Gives the unit as it is left, and the hits. Its retreat comes next."""
    state = referee.state
    target = state.units[at]
    faces = referee.roll(total(terms))
    hits, flags = sum(face in hits_on for face in faces), faces.count(Die.FLAG)
    origin = attacker.guns if attacker else None
    by = referee.troops(attacker, origin) if attacker else None
    wanted = tuple(face for face in Die if face in hits_on)
    referee.emit(Battled(kind, by, referee.troops(target, at), terms, faces, hits, flags, wanted))
    shot = Shot(ENEMY[target.side], origin, at, faces, hits)
    state.trail = replace(state.trail, shots=(*state.trail.shots, shot))
    survivor = wound(referee, target, hits, Cause.HITS)
    if survivor:
        flee(referee, survivor, flags, irresistible=attacker is None)
    return survivor, hits


def _open_fire(referee: Referee, kind: Assault, battle: BattlePreview) -> None:
    """A unit's own battle, with what that does to the unit itself (M-TER-23, X-UNI-13, X-CAM-2)."""
    state = referee.state
    unit = state.units[battle.origin]
    if unit.camouflaged:
        unit = state.put(replace(unit, camouflaged=False))
    survivor, hits = strike(referee, kind, unit, battle.target, battle.terms, battle.hits_on)
    if unit.kind.arm is Arm.ARMOR or unit.type is UnitType.ENGINEERS:
        remove_wire(referee, unit.at)
    if survivor and hits and unit.kind.weapon and unit.kind.weapon.zeroes_in:
        _zero_in(referee, unit, survivor)


def _zero_in(referee: Referee, battery: Unit, target: Unit) -> None:
    """X-UNI-14. If the target now retreats, the marker goes again."""
    marked = [unit for unit in referee.state.forces(target.side) if battery.id in unit.crosshairs]
    if len(marked) < _CROSSHAIRS and target not in marked:
        referee.state.put(replace(target, crosshairs=(*target.crosshairs, battery.id)))


class Fire(Task, frozen=True):
    """The declared attack, unless an Ambush has spoiled it."""

    origin: Hex
    target: Hex
    overrun: bool = False

    def run(self, referee: Referee) -> None:
        state = referee.state
        unit = state.units.get(self.origin)
        if unit is None or state.orders[unit.id].bar is Restriction.DRIVEN_OFF:
            referee.note(phrase("The attack on {hex} is lost.", hex=referee.name(self.target)), "M-CARD-21")
            return
        order, defender = state.orders[unit.id], state.units[self.target]
        stance = targeting.stance_of(
            state, unit, order, EFFECTS[state.command(order.seat).effect], overrun=self.overrun
        )
        if distance(self.origin, self.target) == 1 and has_stiff_upper_lip(state, defender):
            referee.then(BattleBack(seat_for(state, defender.side, defender.at), self.target, self.origin))
        battle = targeting.preview(
            state, stance, self.target, targeting.dice_terms(state, stance, self.target)
        )
        _open_fire(referee, Assault.OVERRUN if self.overrun else Assault.BATTLE, battle)


class AmbushWindow(Question, frozen=True):
    """It opens from public facts alone, so that its opening tells nobody who holds the card (M-CARD-21)."""

    at: Hex
    attacker: Hex

    kind = Ask.AMBUSH
    standing_order = "ambush"

    def _battle(self, state: State) -> BattlePreview | None:
        unit = state.units[self.at]
        if targeting.unfit(state, unit, self.at):
            return None
        stance = targeting.stance_of(state, unit)
        if distance(stance.origin, self.attacker) > 1 or targeting.objection(state, stance, self.attacker):
            return None
        return targeting.preview(
            state, stance, self.attacker, targeting.dice_terms(state, stance, self.attacker)
        )

    def applies(self, state: State) -> bool:
        copies = 2 if state.scenario.breakthrough else 1
        could_hold = state.armies[Side(self.seat)].hand and state.discards.count(Card.AMBUSH) < copies
        rules = state.scenario.rules
        if Card.AMBUSH in rules.removed_cards or is_barred(rules, Side(self.seat), Card.AMBUSH):
            return False
        return bool(could_hold and self._battle(state))

    def options(self, state: State) -> list[Option]:
        if Card.AMBUSH in state.armies[Side(self.seat)].hand:
            return [Option(AMBUSH, commits=True, preview=self._battle(state)), _DECLINING]
        return [_DECLINING]

    def secret_slots(self, state: State) -> int:
        return 2

    def answer(self, referee: Referee, action: Action) -> None:
        state, side = referee.state, Side(self.seat)
        if action == AMBUSH and (battle := self._battle(state)):
            state.armies[side].hand.remove(Card.AMBUSH)
            state.discards.append(Card.AMBUSH)
            _open_fire(referee, Assault.AMBUSH, battle)
            if state.scenario.overlord:
                draw(referee, side, 1)  # X-OVL-20

    def focus(self, state: State) -> tuple[Hex, ...]:
        return self.attacker, self.at

    def explain(self, state: State, action: Action) -> Refused | None:
        if action == AMBUSH:
            return Refused(phrase("You do not hold Ambush. Use /pass."), "M-CARD-21")
        return None

    def preferred(self, state: State, options: Sequence[Option], preference: str) -> Action:
        triggers = {
            "keep": False,
            "first": True,
            "armor": state.units[self.attacker].kind.arm is Arm.ARMOR,
            "weak": state.units[self.at].figures <= _WEAK,
        }
        return options[0].action if triggers[preference] else PASS


class BattleBack(Question, frozen=True):
    """X-BRI-1 to X-BRI-3."""

    at: Hex
    attacker: Hex

    kind = Ask.BATTLE_BACK
    standing_order = "battle-back"

    def _battle(self, state: State) -> BattlePreview:
        hits_on = hitting_faces(state.units[self.attacker].type)
        return BattlePreview(self.at, self.attacker, (_LAST_STAND,), hits_on)

    def applies(self, state: State) -> bool:
        unit = state.units.get(self.at)
        return unit is not None and unit.figures == 1 and not targeting.unfit(state, unit, self.at)

    def options(self, state: State) -> list[Option]:
        return [Option(ROLL, commits=True, preview=self._battle(state)), _DECLINING]

    def answer(self, referee: Referee, action: Action) -> None:
        if action == ROLL:
            _open_fire(referee, Assault.BATTLE_BACK, self._battle(referee.state))

    def focus(self, state: State) -> tuple[Hex, ...]:
        return self.at, self.attacker
