"""What `/companion` asks to work out a net combat modifier, or an anti-tank shot."""

from bot.commands.decks.forms import Answers, Choice, Form, Number, amounts, switches
from core.cards import companion as read
from core.cards.companion import Draw, Reading
from core.engine.phrase import counted, phrase
from core.engine.refusal import Refused
from core.fof.charts.agencies import AGENCIES, AgencyKind
from core.fof.charts.terms import SNIPER_VICTIM, VOF_VALUES, Source, Vof
from core.fof.fire.ncm import NEAR_MISS, PLUNGING, Circumstances, Fire, explosion, flame_ncm, lowest_ncm
from core.fof.vehicles.gunnery import shot_modifiers

_FIRE, _TARGET, _CARD = phrase("The fire"), phrase("The target"), phrase("Its card")
_PLAIN_FIRE = {
    "pinned-fire": Vof.PINNED,
    "small-arms": Vof.SMALL_ARMS,
    "automatic": Vof.AUTOMATIC,
    "heavy": Vof.HEAVY,
    "lay": Vof.INDIRECT_LAY,
    "mine": Vof.MINE,
}
_FIRES = {word: Fire(vof, VOF_VALUES[vof]) for word, vof in _PLAIN_FIRE.items()} | {
    "sniper": Fire(Vof.SNIPER, SNIPER_VICTIM),
    "air": Fire(Vof.AIR_STRIKE, AGENCIES[AgencyKind.AIR].he_vof),
}
_LABELS = {word: fire.vof.label for word, fire in _FIRES.items()} | {
    "sniper": phrase("A sniper's victim"),
    "demolition": Vof.DEMOLITION.label,
    "miss": Vof.NEAR_MISS.label,
    "flame": Vof.FLAME.label,
}
_TERRAIN = amounts(
    "terrain",
    Source.TERRAIN.label,
    range(4),
    phrase(
        "What is the card's cover and concealment? Take the higher value if the fire crosses a dark border."
    ),
)
_LOWER = amounts("lower", phrase("Terrain against shells"), range(3), page=_CARD)


def _fire(answers: Answers) -> list[Fire]:
    fire = [each for word, each in _FIRES.items() if word in answers]
    if shells := answers.amount("incoming"):
        fire.append(Fire(Vof.INCOMING, shells))
    if blasts := [Vof.GRENADE] * answers.amount("grenades") + [Vof.DEMOLITION] * ("demolition" in answers):
        fire.append(explosion(blasts))
    return fire or [NEAR_MISS] * ("miss" in answers)


def ncm(_: Draw, answers: Answers) -> Reading:
    terrain = answers.amount("terrain")
    if "flame" in answers:
        if answers.words.difference(_TERRAIN.words, ["flame"]):
            raise Refused(
                phrase("A flamethrower attacks first and by itself, and only the terrain counts against it."),
                "F-WPN-6",
                id="no-modifiers",
            )
        return read.net_modifier(flame_ncm(terrain))
    lower = terrain if answers.words.isdisjoint(_LOWER.words) else answers.amount("lower")
    target = Circumstances(
        cover=answers.amount("cover"),
        sheltered=answers.amount("steps"),
        pinned="pinned" in answers,
        exposed="exposed" in answers,
        crossfire="crossfire" in answers,
        concentrated=answers.amount("concentrated"),
        near_miss="miss" in answers,
        burst=answers.amount("burst"),
        smoke=answers.amount("smoke"),
        visibility=answers.amount("visibility"),
    )
    return read.net_modifier(
        lowest_ncm(_fire(answers), target, lambda vof: lower if vof in PLUNGING else terrain)
    )


NCM = Form(
    "/companion ncm",
    phrase("Net combat modifier"),
    [
        _TERRAIN,
        *switches(_LABELS, _FIRE),
        amounts("incoming", Vof.INCOMING.label, range(-3, -8, -1), page=_FIRE),
        amounts("grenades", phrase("Grenades:"), range(1, 4), page=_FIRE, sign=""),
        amounts("cover", Source.COVER.label, range(1, 5), page=_TARGET),
        *switches(
            {
                "pinned": Source.PINNED.label,
                "exposed": Source.EXPOSED.label,
                "crossfire": Source.CROSSFIRE.label,
            },
            _TARGET,
        ),
        amounts("concentrated", phrase("Concentrated Fire markers:"), range(1, 5), page=_TARGET, sign=""),
        amounts("steps", phrase("Steps under its cover:"), range(4, 11), page=_TARGET, sign=""),
        amounts("burst", Source.BURST.label, (-2, -1, 1), page=_CARD),
        amounts("smoke", Source.SMOKE.label, (1, 2), page=_CARD),
        amounts("visibility", Source.VISIBILITY.label, range(1, 8), page=_CARD),
        _LOWER,
    ],
    hint=phrase(
        "Tap each kind of fire on the unit, and all that is true of the target and its card. Shells and "
        "indirect lay meet the card's lower value: give it under Its card, if it differs."
    ),
    ready=lambda answers: "flame" in answers or bool(_fire(answers)),
    go=phrase("Work it out"),
)


def shot(draw: Draw, answers: Answers) -> Reading:
    modifiers = shot_modifiers(
        answers.number or 0,
        answers.amount("defence"),
        answers.amount("terrain"),
        moving="moving" in answers,
        pinned="pinned" in answers,
        firer_pinned="firer-pinned" in answers,
    )
    return read.shot(draw, modifiers, attempt_cards=answers.amount("attempt"), quick="quick" in answers)


SHOT = Form(
    "/companion shot",
    phrase("Anti-tank shot"),
    [
        amounts("defence", Source.DEFENCE.label, range(-3, 7), phrase("What is the vehicle's defence?")),
        _TERRAIN,
        *switches(
            {
                "moving": Source.MOVING.label,
                "pinned": phrase("Target pinned"),
                "firer-pinned": Source.FIRER_PINNED.label,
                "quick": phrase("Quick weapon"),
            }
        ),
        Choice(
            {
                f"attempt{n}": counted("Attempt first: {n} card", "Attempt first: {n} cards", n)
                for n in range(1, 5)
            }
        ),
    ],
    Number(phrase("What is the weapon's gunnery at this range?"), range(-7, 6), range(-12, 13)),
    hint=phrase(
        "Tap all that apply, then draw. A weapon such as a bazooka must first pass a Grenade attempt."
    ),
)
