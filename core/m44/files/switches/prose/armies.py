"""Sentences about the weather and the nations, and about units that arrive."""

from core.m44.files.switches.prose import terms as t
from core.m44.files.switches.prose.clue import (
    DONE,
    LACKING,
    Clue,
    Hint,
    agrees,
    ask,
    by_side,
    for_side,
    holds,
    on,
    star,
)
from core.m44.files.switches.prose.references import arms_in, grounds_in
from core.m44.files.switches.prose.sentences import Sentence
from core.m44.files.switches.prose.splitting import paragraph_of
from core.m44.files.switches.prose.terms import Term
from core.m44.scenario import Scenario
from core.m44.sides import SIDES, Side
from core.m44.unit_kinds import UNITS, Arm

NIGHT = Term(
    "night (attacks?|rules?|visibility|combat|fighting)|at night",
    "(attaques?|combats?|regles?) (nocturnes?|de nuit)|visibilite nocturne",
    "nacht(angriff|regel|kampf|sicht)*",
    "(attacc*|regol[ae]|visibilita) notturn[aeio]|di notte",
)
DUSK = Term(
    "nightfall|dusk|night falls|revers*|from 6 to 1",
    "tombee de la nuit|crepuscule|invers*",
    "(abend)?dammerung|umgekehrt*",
    "crepuscolo|tramonto|invers[aeio]",
)
FOG = Term(
    "fog|reduced visibility",
    "brouillard|visibilite reduite",
    "nebel|(eingeschrankte|reduzierte|schlechte)* sicht*",
    "nebbia|visibilita ridotta",
)
WINTER = Term(
    "winter weather",
    "(meteo|temps|climat|conditions) hivernal*",
    "winterwetter*",
    "(tempo|clima|maltempo|meteo) invernale",
)
FROST = Term("general winter", "general hiver", "general winter", "generale inverno")
SMOKE = Term(
    "smoke",
    "fumigenes?|ecrans? de fumee",
    "rauch(wand|vorhang|schleier|marker)?|nebelwand",
    "fumogen[aeio]|cortina di fumo",
)
COMMISSAR = Term(
    "commissars?|(russian|soviet) command(?! cards?)|red army ~ rules?|rkka",
    "commissaires?|regles ~ armee rouge|commandement (russe|sovietique)|rkka",
    "*kommissar*|regeln ~ roten? armee|rkka",
    "commissari[oi]|regole ~ armata rossa|rkka",
)
MARINES = Term(
    "gung ho|marine corps|marines? ~ rules?|usmc",
    "gung ho|corps des marines|regles ~ marines",
    "gung ho|marine corps|regeln ~ marines",
    "gung ho|corpo dei marines|regole ~ marines",
)
HIGH_COMMAND = Term(
    "italian high command",
    "haut commandement italien",
    "italienische* oberkommando*",
    "(alto comando|comando supremo)",
)
ITALIAN = Term(
    "italian royal army|royal italian army|regio esercito",
    "armee royale italienne",
    "koniglich* italienisch*",
    "regio esercito",
)
JAPANESE = Term(
    "imperial japanese|japanese (imperial|army|command)|banzai|seishin",
    "imperiale japonaise|banzai",
    "kaiserlich* japanisch*|banzai",
    "imperiale giapponese|banzai",
)
BRITISH = Term(
    "commonwealth ~ rules?|rules? ~ commonwealth|british command rules?|stiff upper lip|bcf",
    "regles( \\w+){0,6} commonwealth|flegme britannique|bcf",
    "*regeln( \\w+){0,6} commonwealth*|commonwealth* ~ *regeln|bcf",
    "regole( \\w+){0,6} commonwealth|bcf",
)
BLITZ = Term("blitz(krieg)?", "blitz(krieg)?", "blitz(krieg*|regel*)?", "blitz(krieg)?")
DESERT = Term(
    "desert ~ rules?|north african? ~ rules?",
    "regles ~ (desert|afrique du nord)",
    "wusten?regel*|regeln ~ (wuste|nordafrika*)",
    "regole ~ deserto",
)
TWO_HEXES = Term("2 hex*", "2 (hex*|cases)", "2 (feld*|hex*)", "2 esagoni")
REINFORCE = Term("reinforcements?", "renforts?", "verstarkung*", "rinforz[oi]")
AIRFIELD = Term(
    "airfields?|airstrips?", "aerodromes?", "flugplatz*|flugfeld*", "aeroport[oi]|camp[oi] d aviazione"
)
BREAKTHROUGH = Term(
    "armou?r(ed)? breakthrough", "percee (de |des )?blinde*", "panzerdurchbruch*", "sfondamento corazzato"
)
HELD_BACK = Term(
    "(not|cannot) (be (ordered|activated|moved)|move)|frozen",
    "pas (etre activee?s?|bouger|se deplacer)|immobilisee?s?",
    "nicht (aktiviert|befehligt|bewegt)|keine befehle",
    "non (puo|possono) (muover*|ricevere ordini|essere attivat[ae])",
)
_UNTIL = Term("until|before", "avant|jusqu|tant qu*", "bis|vor", "fino|finche|prima")
_ORDINALS = {
    2: Term("second|2nd", "deuxieme|second|2e(me)?", "zweiten?", "secondo"),
    3: Term("third|3rd", "troisieme|3e(me)?", "dritten?", "terzo"),
    4: Term("fourth|4th", "quatrieme|4e(me)?", "vierten?", "quarto"),
    5: Term("fifth|5th", "cinquieme|5e(me)?", "funften?", "quinto"),
    6: Term("sixth|6th", "sixieme|6e(me)?", "sechsten?", "sesto"),
}
_HEIGHT = Term(
    "[0-9]+ (inch*|cm|feet|foot)",
    "[0-9]+ (cm|centimetres|pouces)",
    "[0-9]+ (cm|zentimeter*)",
    "[0-9]+ (cm|centimetri)",
)
_FALLS = Term(
    "figures?|lands?|landed|falls?|drop*|paratroop*",
    "figurines?|atterri*|tombe*",
    "figur*|lande*|fallt",
    "miniatur[ae]|atterra*|cade",
)


def turn_named(sentence: Sentence) -> int | None:
    """As in "turn 3" or "his third turn"."""
    words = sentence.words
    for match in sentence.find(t.TURN):
        after, before = words[match.end() :].split()[:1], words[: match.start()].split()[-2:]
        if after and after[0].isdecimal() and len(after[0]) < 3:
            return int(after[0])
        for number, term in _ORDINALS.items():
            if sentence.part(" ".join(before)).has(term):
                return number
    return None


def _moment(sentence: Sentence) -> str:
    """As a part of a key."""
    turn, medals = turn_named(sentence), sentence.count(t.MEDAL)
    return f"t{turn}" if turn and not medals else f"m{medals}" if medals and not turn else ""


def _night(scenario: Scenario, sentence: Sentence) -> Hint | None:
    if night := scenario.rules.night:
        return holds(night.falling or not sentence.has(DUSK))
    falls = any(each.has(DUSK) for each in paragraph_of(scenario, sentence))
    if not (sentence.has(NIGHT) or sentence.has(t.RULES | t.DICE)):
        return None
    return star(f"dusk.{sentence.actor(t.DICE) or Side.ALLIES}") if falls else star("dawn")


def _commissar(scenario: Scenario, sentence: Sentence) -> Hint:
    """The switch gives him to the Allies."""
    side = scenario.rules.commissar or Side.ALLIES
    return LACKING if agrees(sentence, [side]).lacking else star("on")


def _blitz(scenario: Scenario, sentence: Sentence) -> Hint | None:
    rules = scenario.rules
    if rules.slow_armor or rules.air_strikes:
        return DONE
    # "Air strikes and blitz" is the name of one rule card, and a side that is named has only the strikes.
    return ask(["on"]) if sentence.beneficiary() is Side.ALLIES or sentence.has(t.ARMOR) else star("on")


def _slow_armor(scenario: Scenario, sentence: Sentence) -> Hint | None:
    clause = sentence.clause(t.ARMOR, TWO_HEXES)
    if (
        clause is None
        or grounds_in(sentence)
        or sentence.has(t.BEACH | t.FLAG | t.ROAD | t.INFANTRY | t.TURN | WINTER)
    ):
        return None
    sides = clause.sides or set(SIDES)
    armor = [unit for unit in scenario.units if unit.side in sides and UNITS[unit.type].arm is Arm.ARMOR]
    if any(UNITS[unit.type].move == 2 for unit in armor) or scenario.rules.winter_weather:
        return DONE
    return ask(sorted(sides)) if clause.has(t.ELITE | t.MARKED) else star(*sorted(sides))


def _paradrop(scenario: Scenario, sentence: Sentence) -> Hint | None:
    if drops := scenario.rules.paradrops:
        sizes, stated = [drop.units for drop in drops], sentence.without(_HEIGHT).count(t.UNIT | t.INFANTRY)
        return agrees(sentence, (drop.side for drop in drops), stated, [*sizes, sum(sizes)])
    paragraph = paragraph_of(scenario, sentence)
    counts = (each.without(_HEIGHT).count(t.UNIT | t.INFANTRY) for each in (sentence, *paragraph))
    units, turn = next(filter(None, counts), None), turn_named(sentence)
    side = sentence.actor(t.PARADROP) or next(
        (each.actor(t.PARADROP) for each in paragraph if each.sides), None
    )
    later = f".t{turn}" if turn and turn > 1 and not sentence.has(_UNTIL) else ""
    endings = [f".{count}{later}" for count in ([units] if units else (2, 3, 4, 6))]
    return for_side(side, *endings, numbers=sentence.numbers)


def _drop_orders(scenario: Scenario, sentence: Sentence) -> Hint | None:
    later = any(drop.turn or drop.by_day for drop in scenario.rules.paradrops)
    return star("on") if later and not sentence.has(t.NOT) else None


def _reinforcements(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """Only a wave that is told in full, and that comes on the baseline, can be read."""
    if scenario.rules.reinforcements or scenario.rules.airlifts or sentence.has(AIRFIELD | t.TRAIN):
        return None
    arms, when = arms_in(sentence) or [Arm.INFANTRY], _moment(sentence)
    units = sentence.count(t.UNIT | t.INFANTRY | t.ARMOR | t.ARTILLERY)
    elsewhere = grounds_in(sentence) or sentence.has(t.MARKED | t.ROAD | t.DICE | t.CARD | t.ELITE)
    if len(arms) > 1 or not (units and when) or elsewhere:
        return LACKING
    return for_side(sentence.actor(REINFORCE), f".{units}.{arms[0]}.{when}", numbers=sentence.numbers)


def _breakthrough(scenario: Scenario, sentence: Sentence) -> Hint:
    side = sentence.beneficiary() or sentence.actor(BREAKTHROUGH)
    if sizes := [len(rule.units) for rule in scenario.rules.breakthroughs if side in (rule.side, None)]:
        return agrees(sentence, SIDES, sentence.count(t.UNIT | t.ARMOR), sizes)
    paragraph = paragraph_of(scenario, sentence)
    units = next(filter(None, (each.count(t.UNIT | t.ARMOR) for each in (sentence, *paragraph))), None)
    if sentence.has(t.BOTH) and units:
        return star(*(f"{each}.{units}" for each in SIDES), numbers=[units])
    return for_side(side, *(f".{count}" for count in ([units] if units else (1, 2, 3, 4))), numbers=[units])


def _held_back(scenario: Scenario, sentence: Sentence) -> Hint | None:
    """X-SCN-13."""
    when, arms = _moment(sentence), arms_in(sentence)
    if any(unit.frozen for unit in scenario.units):
        return Hint(numbers=sentence.numbers)
    if not when or not (sentence.has(t.MARKED) or (len(arms) == 1 and not sentence.has(t.SOME))):
        return None
    which = "stars" if sentence.has(t.MARKED) else arms[0]
    return for_side(sentence.actor(HELD_BACK), f".{which}.{when}", numbers=sentence.numbers)


CLUES = (
    Clue("night", (NIGHT | DUSK,), _night, (t.BATTLE, t.DICE), {4, 6}),
    Clue("fog", (FOG,), on, (t.BATTLE, t.DICE, t.ONLY, t.IF), unless=NIGHT | SMOKE),
    Clue("winter", (WINTER,), on),
    Clue(
        "frost",
        (FROST,),
        by_side(FROST | t.DICE, lambda scenario: [scenario.rules.general_winter]),
        (t.DICE, t.TURN, t.REMOVE),
        {2},
        goes_on=Term("grenades?", "grenades?", "granate*", "granat[ae]"),
    ),
    Clue(
        "smoke", (SMOKE,), by_side(SMOKE, lambda scenario: [scenario.rules.smoke_screen]), (t.TURN, t.IF), {3}
    ),
    Clue("commissar", (COMMISSAR,), _commissar),
    Clue("marines", (MARINES,), on),
    Clue("high-command", (HIGH_COMMAND,), on),
    Clue("italian", (ITALIAN,), on),
    Clue("japanese", (JAPANESE, t.RULES), on),
    Clue("british", (BRITISH,), on),
    Clue("blitz", (BLITZ, t.RULES), _blitz),
    Clue(
        "slow-armor",
        (TWO_HEXES, t.ARMOR, t.MOVE),
        _slow_armor,
        (t.MOVE, t.ONLY, t.BATTLE, t.EXCEPT, t.NOT),
        {2, 3},
    ),
    Clue("desert", (DESERT,), on),
    Clue(
        "paradrop",
        (t.PARADROP,),
        _paradrop,
        (t.TURN, t.IF, t.REMOVE, t.NOT, t.MEDAL, t.IMPASSABLE),
        goes_on=_FALLS,
    ),
    Clue("drop-orders", (t.PARADROP, t.ORDER), _drop_orders, (t.ORDER, t.CARD)),
    Clue("reinforce", (REINFORCE,), _reinforcements, (t.TURN, t.MEDAL, t.IF)),
    Clue(
        "airlift",
        (REINFORCE, AIRFIELD),
        by_side(REINFORCE, lambda scenario: [post.side for post in scenario.rules.airlifts]),
        (t.CARD, t.ORDER, t.IF),
    ),
    Clue("armor-break", (BREAKTHROUGH,), _breakthrough),
    Clue("wait", (HELD_BACK, _UNTIL), _held_back, (t.NOT, t.ORDER, t.MOVE, t.TURN, t.MEDAL, t.IF)),
)
