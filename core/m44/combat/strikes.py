"""Barrage and Air Power."""

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.actions import CHOOSE, ROLL, ROLLING, Ask, hex_choice
from core.m44.board import Hex
from core.m44.cards import CARDS, Card
from core.m44.combat.attack import strike
from core.m44.combat.hits import hitting_faces
from core.m44.dice import Term
from core.m44.events import Assault
from core.m44.previews import BattlePreview
from core.m44.referee import Referee
from core.m44.sides import Side, side_of
from core.m44.state import State
from core.m44.steps import Question, Task
from core.m44.terrain import GROUND_ARMS

STRIKES = frozenset({Card.BARRAGE, Card.AIR_POWER})
_MOST_TARGETS = {Card.BARRAGE: 1, Card.AIR_POWER: 4}
_IN_WINTER = Term(1, phrase("Air Power in winter weather"), "X-SCN-18")


def target_groups(state: State, side: Side, card: Card, section: int | None = None) -> set[frozenset[Hex]]:
    """Every legal set of targets (M-CARD-19, M-CARD-20, X-CAM-1). An air strike must touch `section`."""
    units = state.units
    visible = {at for at in state.enemy_hexes(side) if not units[at].camouflaged}
    anchors = visible if section is None else visible & state.board.sections[section]
    groups = newest = {frozenset({at}) for at in anchors}
    for _ in range(_MOST_TARGETS[card] - 1):
        newest = {
            group | {other}
            for group in newest
            for at in group
            for other in state.board.neighbours[at]
            if other in visible and group.isdisjoint(units[other].hexes)
        }
        groups = groups | newest
    return groups


def strike_preview(state: State, card: Card, at: Hex) -> BattlePreview:
    """M-CARD-19, M-CARD-20, X-BRK-12, X-BRK-13. It comes from nowhere, so its origin is its target."""
    target, breakthrough = state.units[at], state.scenario.breakthrough
    if card is Card.BARRAGE:
        dice, stars = 4, breakthrough and target.kind.arm in GROUND_ARMS
    elif state.scenario.rules.winter_weather:
        return BattlePreview(at, at, (_IN_WINTER,), hitting_faces(target.type, stars=True))
    else:
        dice, stars = 2 if breakthrough or target.side is Side.AXIS else 1, True
    terms = (Term(dice, CARDS[card].name, CARDS[card].rule),)
    return BattlePreview(at, at, terms, hitting_faces(target.type, stars=stars))


def refuse_targets(state: State, side: Side, card: Card, names: tuple[str, ...]) -> Refused:
    for name in names:
        unit = state.units.get(state.board.by_name.get(name.upper(), -1))
        if unit is None or unit.side is side:
            return Refused(
                phrase("There is no enemy on {hex}. Choose an enemy unit.", hex=name[:8]), "M-BAT-1"
            )
        if unit.camouflaged:
            return Refused(phrase("The unit on {hex} is camouflaged. Choose another.", hex=name), "X-CAM-1")
    if card is Card.BARRAGE:
        return Refused(phrase("Barrage strikes one enemy unit."), "M-CARD-19")
    return Refused(
        phrase("Air Power strikes up to 4 different enemy units that form one connected group."), "M-CARD-20"
    )


class ChooseTargets(Question, frozen=True):
    card: Card
    section: int | None = None
    # In the order of attack.
    chosen: tuple[Hex, ...] = ()

    kind = Ask.TARGETS
    may_end = True
    private = True

    def _groups(self, state: State) -> list[frozenset[Hex]]:
        """Those that the hexes chosen so far can still become."""
        groups = target_groups(state, side_of(self.seat), self.card, self.section)
        return [group for group in groups if group.issuperset(self.chosen)]

    def applies(self, state: State) -> bool:
        return state.visibility is None and bool(self._groups(state))

    def options(self, state: State) -> list[Option]:
        groups, size = self._groups(state), len(self.chosen)
        unfinished = {at for group in groups if len(group) > size + 1 for at in group}
        candidates = sorted({at for group in groups for at in group}.difference(self.chosen))
        options = [hex_choice(state.board.names[at], at, commits=at not in unfinished) for at in candidates]
        return [*options, ROLLING] if frozenset(self.chosen) in groups else options

    def answer(self, referee: Referee, action: Action) -> None:
        state, chosen = referee.state, self.chosen
        if action != ROLL:
            chosen += (state.board.by_name[action.args[0]],)
            further = replace(self, chosen=chosen)
            if any(len(group) > len(chosen) for group in further._groups(state)):
                referee.then(further)
                return
        referee.then(*(Strike(self.card, at) for at in chosen))

    def focus(self, state: State) -> tuple[Hex, ...]:
        return self.chosen

    def explain(self, state: State, action: Action) -> Refused | None:
        if action.verb != CHOOSE:
            return None
        if self.section is not None:
            return Refused(
                phrase(
                    "An air strike needs a connected group of enemies, one of them in the card's section."
                ),
                "M-AIR-1",
            )
        return refuse_targets(state, side_of(self.seat), self.card, () if action == ROLL else action.args)


class Strike(Task, frozen=True):
    card: Card
    at: Hex

    def run(self, referee: Referee) -> None:
        battle = strike_preview(referee.state, self.card, self.at)
        kind = Assault.BARRAGE if self.card is Card.BARRAGE else Assault.AIR_POWER
        strike(referee, kind, None, self.at, battle.terms, battle.hits_on)
