"""The state of play in words: a unit, a card's areas, the goals and the fire missions."""

from collections.abc import Iterator, Mapping

from bot.games.fof.wording import names
from bot.games.fof.wording.luck import hit_chance
from bot.games.fof.wording.names import DIRECTIONS, signed
from bot.narration.language import Say
from bot.narration.numbers import percent
from core.engine.phrase import Phrase, counted, phrase
from core.fof.charts.items import Item
from core.fof.charts.phases import Section
from core.fof.charts.terms import US, Experience, Vof
from core.fof.charts.units import UnitType
from core.fof.mission import Mission, in_language
from core.fof.view import AgencyView, CardView, CoverView, FireView, HqView, UnitView, View


def mission_title(mission: Mission, say: Say) -> str:
    return in_language(mission.title, say.language) or mission.name


def where_we_are(view: View) -> Phrase:
    if view.winner:
        return phrase("Mission accomplished") if view.winner is US else phrase("Mission failed")
    if view.phase is Section.SET_UP:
        return view.phase.label
    turn = phrase("Turn {turn} of {turns}", turn=view.turn, turns=view.mission.turns)
    hq = view.impulse.hq if view.impulse else None
    section = phrase("{hq}'s impulse", hq=hq.upper()) if hq else view.phase.label
    return phrase("{turn} · {section}", turn=turn, section=section)


def conditions(view: View) -> Phrase:
    facts = [view.activity.label]
    if view.light:
        facts.append(phrase("darkness {value}", value=signed(view.light)))
    if view.weather:
        facts.append(phrase("weather {value}", value=signed(view.weather)))
    if view.counterattack_until:
        facts.append(phrase("counterattack until turn {turn}", turn=view.counterattack_until))
    return phrase("Activity: {facts}. Score: {score}.", facts=tuple(facts), score=view.score)


def goals(view: View, say: Say, *, open_only: bool = False) -> list[str]:
    shown = (goal for goal in view.goals if not (open_only and goal.met))
    return [f"{'☑' if goal.met else '☐'} {say(goal.label)}" for goal in shown]


def card_name(card: CardView) -> Phrase:
    terrain = card.terrain.name if card.terrain else phrase("Not seen yet")
    return phrase("{card} {terrain}", card=str(card.at), terrain=terrain)


def cover_name(card: CardView, cover: CoverView) -> Phrase:
    facts = []
    if cover.upper_storey:
        facts.append(phrase("upper storey"))
    if cover.facing:
        facts.append(phrase("facing {direction}", direction=DIRECTIONS[cover.facing]))
    if cover.capacity:
        facts.append(phrase("holds {steps}", steps=names.steps(cover.capacity)))
    name = phrase(
        "{area} {cover} {value}",
        area=f"{card.at}{cover.letter}",
        cover=cover.type.name,
        value=signed(cover.value),
    )
    return phrase("{name} ({facts})", name=name, facts=tuple(facts)) if facts else name


def load_of(load: Mapping[Item, int]) -> tuple[Phrase, ...]:
    return tuple(names.so_many(item.label, number) for item, number in load.items() if number)


def strength(row: UnitType, steps: int) -> Phrase:
    return phrase("crew {crew}", crew=steps) if row.vehicle else names.steps(steps)


def experience(level: Experience) -> Phrase:
    return phrase("experience: {level}", level=level.label)


def weapon(vof: Vof | None, reach: int, *, grenades: bool) -> Phrase:
    arms = (*([vof.label] if vof else []), *([phrase("Ranged grenades")] if grenades else []))
    return (
        phrase("{arms} to {range}", arms=arms, range=names.range_name(reach)) if arms else phrase("No weapon")
    )


def states(unit: UnitView) -> tuple[Phrase, ...]:
    """What is not as usual."""
    flags = (
        (unit.pinned, phrase("Pinned")),
        (unit.exposed, phrase("Exposed")),
        (unit.fire_team_side, phrase("on its fire-team side")),
        (unit.out_of_ammo, phrase("out of ammunition")),
        (unit.mined, phrase("caught by a mine")),
        (unit.activated, phrase("activated for the vehicle phase")),
        (unit.moved_or_fired, phrase("has moved or fired")),
        (unit.aboard, phrase("aboard {vehicle}", vehicle=(unit.aboard or "").upper())),
        (unit.firing_at, phrase("firing at {card}", card=str(unit.firing_at))),
    )
    return tuple(words for holds, words in flags if holds)


def in_brief(unit: UnitView) -> Phrase:
    steps = [strength(unit.type, unit.steps)] if unit.type.steps > 1 else []
    facts = (unit.type.name, *steps, *states(unit))
    if unit.side is US:
        return phrase("{name} ({facts})", name=unit.tag.upper(), facts=facts)
    return phrase("enemy {name} ({facts})", name=unit.tag.upper(), facts=facts)


def particulars(unit: UnitView, say: Say) -> str:
    ratings = [strength(unit.type, unit.steps), *states(unit)]
    if unit.platoon:
        ratings.append(phrase("platoon {number}", number=unit.platoon))
    if unit.agency:
        ratings.append(phrase("observing for: {agency}", agency=unit.agency.label))
    sentences = [
        phrase("{facts}.", facts=(*ratings, experience(unit.experience))),
        phrase("{facts}.", facts=weapon(unit.vof, unit.range, grenades=unit.grenades)),
    ]
    if unit.close_automatic:
        sentences.append(phrase("At point blank: {vof}.", vof=Vof.AUTOMATIC.label))
    if unit.ncm is not None and not unit.type.vehicle:
        chance = percent(hit_chance(unit.ncm))
        sentences.append(
            phrase("Under fire at NCM {ncm}: {chance} to be hit.", ncm=signed(unit.ncm), chance=chance)
        )
    if unit.fpl:
        sentences.append(phrase("Final protective line: {direction}.", direction=DIRECTIONS[unit.fpl]))
    if load := load_of(unit.load):
        sentences.append(phrase("Carries: {load}.", load=load))
    return " ".join(map(say, sentences))


def fire_line(fire: FireView) -> Phrase:
    firers: tuple[str | Phrase, ...] = names.tags(fire.units) or (phrase("unspotted"),)
    if fire.origin == fire.target:
        return phrase("{vof} at point blank ({firers})", vof=fire.vof.label, firers=firers)
    return phrase("{vof} from {card} ({firers})", vof=fire.vof.label, card=str(fire.origin), firers=firers)


def hq_state(view: View, hq: HqView) -> Phrase:
    facts = [phrase("{saved} of {limit} saved", saved=hq.saved, limit=hq.save_limit)]
    if view.impulse and view.impulse.hq == hq.tag:
        facts = [
            counted("acting now with {n} command", "acting now with {n} commands", view.impulse.commands)
        ]
    elif hq.done:
        facts.append(phrase("done for this turn"))
    elif hq.activated:
        facts.append(phrase("activated"))
    if not hq.linked:
        facts.append(phrase("out of communication"))
    if unit := view.unit(hq.tag):
        facts += [
            phrase("on {card}", card=f"{unit.at}{unit.cover}"),
            *states(unit),
            experience(unit.experience),
        ]
    return phrase("{facts}.", facts=tuple(facts))


def agency_state(agency: AgencyView) -> Phrase:
    facts = [
        phrase("{item} ×{number}", item=shell.label, number=left)
        for shell, left in agency.missions.items()
        if left
    ] or [phrase("no missions left")]
    if agency.target_marker:
        facts.append(phrase("target marker on {card}", card=str(agency.target_marker)))
    if agency.fpf:
        facts.append(phrase("final protective fire on {card}", card=str(agency.fpf)))
    if not agency.available:
        facts.append(phrase("cannot be called now"))
    return phrase("{facts}.", facts=tuple(facts))


def signal_meanings(view: View) -> Iterator[Phrase]:
    for item, meaning in view.signals.items():
        yield phrase("{name}: {what}", name=item.label, what=meaning.label)
