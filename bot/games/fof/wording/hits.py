"""What a hit has done to a unit, in words that leave no doubt whether it is still there."""

from bot.games.fof.wording import names
from core.engine.phrase import Phrase, counted, phrase
from core.fof.charts.readings import HitEffect
from core.fof.events import HitTaken


def fate(hit: HitTaken, unit: Phrase | str) -> Phrase:
    effects = names.hit_effects(hit)
    if not hit.left:
        return phrase("{unit} is wiped out", unit=unit)
    if hit.unit.tag and all(part.tag != hit.unit.tag for part in hit.left):
        return phrase("{unit} breaks up ({effects})", unit=unit, effects=effects)
    if len(hit.left) == 1 and HitEffect.CASUALTY not in hit.effects:
        return phrase("{unit} is now: {effects}", unit=unit, effects=effects)
    return counted(
        "{unit} loses {n} step ({effects})",
        "{unit} loses {n} steps ({effects})",
        len(hit.effects),
        unit=unit,
        effects=effects,
    )
