"""The reserve roll: what it offers, taking an offer, and placing a new unit."""

from collections.abc import Sequence

from msgspec import Struct

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused
from core.m44.actions import CHOOSE, PASS, PASSING, Ask, choice
from core.m44.board import Hex
from core.m44.campaign.bonuses import HexQuestion, LayWire, PickAdvancer, PlaceSandbags
from core.m44.campaign.carried import Bonus, Terms
from core.m44.campaign.staging import baseline_places, stage, terms_of
from core.m44.dice import Die
from core.m44.obstacles import Obstacle
from core.m44.referee import Referee
from core.m44.sides import SIDE_NAMES, Side
from core.m44.specials.arrivals import arrive
from core.m44.state import State
from core.m44.steps import Question, Task
from core.m44.unit_kinds import UNITS, UnitType
from core.m44.units import Recruit

STAGE = Action(CHOOSE, ("stage",))
FREE: dict[str, Phrase] = {
    Obstacle.SANDBAGS: phrase("sandbags"),
    Bonus.ADVANCE: phrase("advance"),
    Bonus.WIRE: phrase("wire"),
    Bonus.AIR_POWER: phrase("air power token"),
}

_PLAIN = (UnitType.INFANTRY, UnitType.ARMOR, UnitType.ARTILLERY)
# C-RES-3 to C-RES-6
_BY_FACE: dict[Die, tuple[str, ...]] = {
    Die.INFANTRY: (UnitType.INFANTRY,),
    Die.ARMOR: (UnitType.ARMOR,),
    Die.GRENADE: _PLAIN,
    Die.FLAG: (Obstacle.SANDBAGS,),
}
# C-RES-7 to C-RES-9, C-RES-13
_WITH_A_STAR: dict[Die, tuple[str, ...]] = {
    Die.INFANTRY: (UnitType.SPECIAL_FORCES, UnitType.INFANTRY),
    Die.ARMOR: (UnitType.ELITE_ARMOR, UnitType.ARMOR),
    Die.GRENADE: (UnitType.SPECIAL_FORCES, UnitType.ELITE_ARMOR, *_PLAIN),
}
_FOLLOW_UPS: dict[str, type[HexQuestion]] = {
    Obstacle.SANDBAGS: PlaceSandbags,
    Bonus.ADVANCE: PickAdvancer,
    Bonus.WIRE: LayWire,
}


class Offer(Struct, frozen=True, array_like=True):
    """Any one of these: a type of unit, or a key of `FREE`."""

    words: tuple[str, ...]


def offers_for(faces: Sequence[Die], terms: Terms) -> tuple[Offer, ...]:
    """C-RES-10 to C-RES-12."""
    if Die.STAR not in faces:
        return tuple(Offer(tuple(map(str, _BY_FACE[face]))) for face in faces)
    other = faces[faces[0] is Die.STAR]
    bonuses = {Die.FLAG: (terms.star_flag,), Die.STAR: (terms.star_star,)}
    return (Offer(tuple(map(str, (_WITH_A_STAR | bonuses)[other]))),)


def name_of(word: str) -> Phrase:
    return FREE.get(word) or UNITS[UnitType(word)].name


class OfferReserves(Task, frozen=True):
    """It says why, if a side is not asked about what it rolled."""

    seat: str
    offers: tuple[Offer, ...]

    def run(self, referee: Referee) -> None:
        side = Side(self.seat)
        units = any(offer.words[0] not in FREE for offer in self.offers)
        if units and not referee.state.armies[side].stock.tokens:
            referee.note(
                phrase("{side}: no reserve token is left to buy a unit.", side=SIDE_NAMES[side]), "C-RES-1"
            )
        referee.then(TakeReserves(self.seat, self.offers))


class TakeReserves(Question, frozen=True):
    offers: tuple[Offer, ...]

    kind = Ask.RESERVES

    def _words(self, state: State) -> list[str]:
        def possible(word: str) -> bool:
            if word in _FOLLOW_UPS:
                return _FOLLOW_UPS[word](self.seat).applies(state)
            return word in FREE or state.armies[Side(self.seat)].stock.tokens > 0

        return list(filter(possible, dict.fromkeys(word for offer in self.offers for word in offer.words)))

    def applies(self, state: State) -> bool:
        return bool(self._words(state))

    def options(self, state: State) -> list[Option]:
        def label(word: str) -> Phrase:
            if word in FREE:
                return phrase("{bonus} (free)", bonus=name_of(word))
            return phrase("{unit} (1 token)", unit=name_of(word))

        return [*(choice(word, label(word)) for word in self._words(state)), PASSING]

    def answer(self, referee: Referee, action: Action) -> None:
        if action == PASS:
            return
        state, side, word = referee.state, Side(self.seat), action.args[0]
        rest = list(self.offers)
        # The offer that could have been more things is kept.
        rest.remove(min((offer for offer in rest if word in offer.words), key=lambda offer: len(offer.words)))
        referee.then(TakeReserves(self.seat, tuple(rest)))
        if word in _FOLLOW_UPS:
            referee.then(_FOLLOW_UPS[word](self.seat))
        elif word == Bonus.AIR_POWER:
            state.armies[side].restock(air_power=True)
            referee.note(phrase("{side} took the air power token.", side=SIDE_NAMES[side]), "C-BON-3")
        else:
            terms = terms_of(state, side)
            recruit = Recruit(UnitType(word), nation=terms.nation, may_exit=terms.may_exit)
            referee.then(PlaceReserve(self.seat, recruit, bought=True))

    def explain(self, state: State, action: Action) -> Refused | None:
        if action == Action(CHOOSE, (UnitType.TRUCK,)):
            return Refused(phrase("A truck unit is never used as a reinforcement."), "C-RES-13")
        if (
            action.args
            and action.args[0] not in FREE
            and any(action.args[0] in offer.words for offer in self.offers)
        ):
            return Refused(phrase("A unit costs a reserve token, and you have none left."), "C-RES-1")
        ways = tuple(str(option.action) for option in self.options(state))
        return Refused(phrase("Reserves come first. Your roll offers: {ways}.", ways=ways), "C-RES-12")


class PlaceReserve(HexQuestion, frozen=True):
    """C-STG-1, C-STG-2."""

    recruit: Recruit
    bought: bool = False

    kind = Ask.PLACE_RESERVE

    def hexes(self, state: State) -> list[Hex]:
        return baseline_places(state, Side(self.seat), self.recruit)

    def applies(self, state: State) -> bool:
        return True

    def options(self, state: State) -> list[Option]:
        return [*super().options(state), choice(STAGE.args[0], phrase("Staging area"))]

    def answer(self, referee: Referee, action: Action) -> None:
        state, side = referee.state, Side(self.seat)
        army, unit = state.armies[side], UNITS[self.recruit.type].name
        if self.bought:
            army.restock(tokens=army.stock.tokens - 1)
            text = counted(
                "{side} bought {unit}, leaving {n} reserve token.",
                "{side} bought {unit}, leaving {n} reserve tokens.",
                army.stock.tokens,
                side=SIDE_NAMES[side],
                unit=unit,
            )
            referee.note(text, "C-RES-1")
        if action == STAGE:
            stage(state, side, self.recruit, bought=self.bought)
            referee.note(
                phrase("{side}, to the staging area: {unit}.", side=SIDE_NAMES[side], unit=unit), "C-STG-1"
            )
        else:
            arrive(referee, side, self.recruit, state.board.by_name[action.args[0]], ready=True)

    def explain(self, state: State, action: Action) -> Refused | None:
        reason = phrase(
            "A reserve goes on your own baseline, or into the staging area. Use /choose with: {places}.",
            places=tuple(option.action.args[0] for option in self.options(state)),
        )
        return Refused(reason, "C-STG-6" if terms_of(state, Side(self.seat)).entry else "C-STG-1")
