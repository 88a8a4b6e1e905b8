"""A whole sentence for every event, as the log tells it."""

from collections.abc import Sequence
from functools import singledispatch
from itertools import zip_longest

from bot.games.m44.wording.words import (
    GENERALS,
    card_names,
    dice,
    face_names,
    medals,
    reasons,
    role_name,
    seat_name,
    trucks_left,
    unit_of,
)
from core.engine.event import Event
from core.engine.phrase import Phrase, counted, phrase
from core.m44 import events
from core.m44.cards import CARDS
from core.m44.dice import Die
from core.m44.events import Assault, Cause, Ending, Merit, Troops
from core.m44.obstacles import OBSTACLES
from core.m44.sides import FLANK_NAMES, SIDE_NAMES, Flank, Side, flank_of, side_of
from core.m44.turn_summary import Motion
from core.m44.unit_kinds import UNITS

ASSAULTS = {
    Assault.BATTLE: phrase("battle"),
    Assault.OVERRUN: phrase("overrun"),
    Assault.AMBUSH: phrase("Ambush"),
    Assault.BATTLE_BACK: phrase("battle back"),
    Assault.BARRAGE: phrase("Barrage"),
    Assault.AIR_POWER: phrase("Air Power"),
}
CAUSES = {
    Cause.BLOCKED_RETREAT: phrase("no way to retreat"),
    Cause.MINES: phrase("mines"),
    Cause.ICE: phrase("thin ice"),
    Cause.DEMOLITION: phrase("the bridge blew up"),
    Cause.INITIATIVE: phrase("the initiative roll"),
    Cause.FROST: phrase("General Winter"),
    Cause.VICTORY_EVENT: phrase("a victory event"),
}
MERITS = {
    Merit.UNIT: phrase("a unit destroyed"),
    Merit.TALLY: phrase("three vehicles destroyed"),
    Merit.OBJECTIVE: phrase("an objective"),
    Merit.EXIT: phrase("a unit off the board"),
    Merit.LEADER: phrase("the fallen leader"),
    Merit.BRIDGE: phrase("a bridge blown up"),
    Merit.DECOY: phrase("a way through the mines"),
    Merit.SECTION: phrase("a cleared section"),
}
ENDINGS = {
    Ending.MEDALS: phrase("The last medal decided the battle."),
    Ending.SUDDEN_DEATH: phrase("The key hexes were taken, which decided the battle."),
    Ending.NO_UNITS: phrase("One side had no units left, which decided the battle."),
    Ending.DECK: phrase("The deck ran out, which decided the battle."),
    Ending.STALEMATE: phrase("The battle came to a standstill."),
}

# Nothing that comes before one of these was done under a card shown later.
_BEFORE_THE_CARD = (events.TurnBegan, events.CardPlayed, events.CardsHandedOut, events.Battled, events.Rolled)


def in_telling_order(happened: Sequence[Event]) -> list[Event]:
    """A card is shown only after the moves that could be undone, but a story begins with it."""
    told: list[Event] = []
    place = 0
    for event in happened:
        if isinstance(event, events.CardPlayed):
            told.insert(place, event)
            place += 1
        else:
            told.append(event)
            if isinstance(event, (*_BEFORE_THE_CARD, events.CardPicked, events.CardsDrawn)):
                place = len(told)
    return told


def for_the_log(happened: Sequence[Event]) -> list[Event]:
    """A unit that moves at once need not be said to have been ordered."""
    told = in_telling_order(happened)
    return [
        event
        for event, following in zip_longest(told, told[1:])
        if not (
            isinstance(event, events.Ordered)
            and isinstance(following, events.Moved)
            and following.unit == event.unit
            and not event.on_the_move
        )
    ]


@singledispatch
def sentence(event: Event) -> Phrase:
    raise NotImplementedError(type(event).__name__)


def _troops(troops: Troops) -> Phrase:
    return phrase("{unit} at {hex}", unit=unit_of(troops.side, troops.type), hex=troops.at)


@sentence.register
def _(event: events.TurnBegan) -> Phrase:
    return phrase("Turn {number}: {side}.", number=event.turn, side=SIDE_NAMES[event.side])


@sentence.register
def _(event: events.CardsDrawn) -> Phrase:
    return phrase("You drew: {cards}.", cards=card_names(event.cards))


@sentence.register
def _(event: events.CardDiscarded) -> Phrase:
    return phrase("You discarded {card}.", card=CARDS[event.card].name)


@sentence.register
def _(event: events.DeckShuffled) -> Phrase:
    return counted(
        "The deck was reshuffled, and has {n} card.",
        "The deck was reshuffled, and has {n} cards.",
        event.cards,
    )


@sentence.register
def _(event: events.CardPicked) -> Phrase:
    if flank := flank_of(event.seat):
        return phrase("{card} went to the {general}.", card=CARDS[event.card].name, general=GENERALS[flank])
    return phrase("You chose {card}.", card=CARDS[event.card].name)


@sentence.register
def _(event: events.CardsHandedOut) -> Phrase:
    left_to_right = [None, *FLANK_NAMES]
    seats = sorted(set(event.seats), key=lambda seat: left_to_right.index(flank_of(seat)))
    takers = tuple(map(role_name, seats))
    if not takers:
        return phrase("No card was handed out.")
    return phrase(
        "{side} handed out cards to: {takers}.", side=SIDE_NAMES[side_of(event.seats[0])], takers=takers
    )


@sentence.register
def _(event: events.CardPlayed) -> Phrase:
    card = CARDS[event.card].name
    remarks = []
    if event.air_strike:
        remarks.append(phrase("as an air strike"))
    elif event.acts_as is None:
        remarks.append(phrase("to no effect"))
    elif event.acts_as is not event.card:
        remarks.append(phrase("as {card}", card=CARDS[event.acts_as].name))
    if event.section in (Flank.LEFT, Flank.RIGHT) and flank_of(event.seat):
        remarks.append(
            phrase("his left section") if event.section is Flank.LEFT else phrase("his right section")
        )
    elif event.section:
        remarks.append(phrase("section: {section}", section=FLANK_NAMES[event.section]))
    if event.fallback:
        remarks.append(phrase("as a plain order"))
    if remarks:
        card = phrase("{card} ({remarks})", card=card, remarks=tuple(remarks))
    if flank_of(event.seat):
        return phrase("{seat} played {card}.", seat=seat_name(event.seat), card=card)
    # A sentence for each side, since in Italian one is plural and the other singular.
    if side_of(event.seat) is Side.ALLIES:
        return phrase("Allies played {card}.", card=card)
    return phrase("Axis played {card}.", card=card)


@sentence.register
def _(event: events.Ordered) -> Phrase:
    if event.on_the_move:
        return phrase("Ordered to move only: {unit}.", unit=_troops(event.unit))
    return phrase("Ordered: {unit}.", unit=_troops(event.unit))


@sentence.register
def _(event: events.Moved) -> Phrase:
    unit, start = unit_of(event.unit.side, event.unit.type), event.unit.at
    end = event.path[-1] if event.path else start
    return {
        Motion.MOVE: phrase("{unit} moved from {start} to {end}.", unit=unit, start=start, end=end),
        Motion.RETREAT: phrase("{unit} retreated from {start} to {end}.", unit=unit, start=start, end=end),
        Motion.TAKE_GROUND: phrase(
            "{unit} took ground from {start} to {end}.", unit=unit, start=start, end=end
        ),
        Motion.EXIT: phrase("{unit} left the board at {end}.", unit=unit, end=end),
        Motion.ARRIVAL: phrase("{unit} arrived at {end}.", unit=unit, end=end),
    }[event.motion]


@sentence.register
def _(event: events.Battled) -> Phrase:
    attacker = _troops(event.attacker) if event.attacker else ASSAULTS[event.kind]
    if event.attacker and event.kind is not Assault.BATTLE:
        attacker = phrase("{kind}: {attacker}", kind=ASSAULTS[event.kind], attacker=attacker)
    return phrase(
        "{attacker} attacked {target} with {dice} ({reasons}) and rolled {faces}: {hits}, {flags}.",
        attacker=attacker,
        target=_troops(event.target),
        dice=dice(len(event.faces)),
        reasons=reasons(event.terms),
        faces=face_names(event.faces),
        hits=counted("{n} hit", "{n} hits", event.hits),
        flags=counted("{n} flag", "{n} flags", event.flags),
    )


@sentence.register
def _(event: events.Rolled) -> Phrase:
    if set(event.wanted) in (set(), set(Die)):
        return phrase("{why}: rolled {faces}.", why=event.why, faces=face_names(event.faces))
    return phrase(
        "{why}: rolled {faces} (only these count: {wanted}).",
        why=event.why,
        faces=face_names(event.faces),
        wanted=face_names(event.wanted),
    )


@sentence.register
def _(event: events.FlagsIgnored) -> Phrase:
    return counted(
        "{unit} ignored {n} flag ({source}).",
        "{unit} ignored {n} flags ({source}).",
        event.flags,
        unit=_troops(event.unit),
        source=event.source,
    )


@sentence.register
def _(event: events.FiguresLost) -> Phrase:
    unit = _troops(event.unit)
    if event.eliminated:
        loss = phrase("Destroyed: {unit}", unit=unit)
    else:
        loss = counted(
            "{unit} lost {n} figure, with {left} left",
            "{unit} lost {n} figures, with {left} left",
            event.figures,
            unit=unit,
            left=event.unit.figures - event.figures,
        )
    if event.cause in CAUSES:
        return phrase("{loss} ({cause}).", loss=loss, cause=CAUSES[event.cause])
    return phrase("{facts}.", facts=loss)


@sentence.register
def _(event: events.Resupplied) -> Phrase:
    gift = counted(
        "⛽ {truck} gave {n} figure to {unit} at {hex}, now {figures} strong.",
        "⛽ {truck} gave {n} figures to {unit} at {hex}, now {figures} strong.",
        event.figures,
        truck=_troops(event.truck),
        unit=UNITS[event.unit.type].name,
        hex=event.unit.at,
        figures=event.unit.figures + event.figures,
    )
    return phrase("{gift} {rest}", gift=gift, rest=trucks_left(event.truck.figures - event.figures))


@sentence.register
def _(event: events.Restored) -> Phrase:
    return counted(
        "{unit} regained {n} figure.", "{unit} regained {n} figures.", event.figures, unit=_troops(event.unit)
    )


def tally_reached(event: events.Tallied) -> Phrase:
    """The event holds only what is left over after a medal, which would read as a tally that fell."""
    if event.tally >= event.figures:
        return phrase("{tally}/3", tally=event.tally)
    return phrase("3/3, and {tally} over", tally=event.tally) if event.tally else phrase("{tally}/3", tally=3)


@sentence.register
def _(event: events.Tallied) -> Phrase:
    return phrase(
        "{side}: {figures} more on the tally of {unit}, which reaches {tally}.",
        side=SIDE_NAMES[event.side],
        figures=event.figures,
        unit=UNITS[event.type].name,
        tally=tally_reached(event),
    )


@sentence.register
def _(event: events.MedalsChanged) -> Phrase:
    merit, side, number = MERITS[event.merit], SIDE_NAMES[event.side], medals(abs(event.change))
    if event.at and event.merit is Merit.OBJECTIVE:
        merit = phrase("the objective at {hex}", hex=event.at)
    if event.change < 0:
        return phrase("{side} lost {medals} for {merit}.", side=side, medals=number, merit=merit)
    return phrase("🏅 {side} won {medals} for {merit}.", side=side, medals=number, merit=merit)


@sentence.register
def _(event: events.ObstaclePlaced) -> Phrase:
    return phrase("Placed at {hex}: {obstacle}.", hex=event.at, obstacle=OBSTACLES[event.obstacle].name)


@sentence.register
def _(event: events.ObstacleRemoved) -> Phrase:
    return phrase("Removed from {hex}: {obstacle}.", hex=event.at, obstacle=OBSTACLES[event.obstacle].name)


@sentence.register
def _(event: events.Noted | events.Adjusted) -> Phrase:
    return event.text


@sentence.register
def _(event: events.ChoicesSettled) -> Phrase:
    return phrase("{side}: these choices are final.", side=SIDE_NAMES[event.side])


@sentence.register
def _(event: events.BattleEnded) -> Phrase:
    return ENDINGS[event.ending]
