"""Activations, impulses, orders and attempts."""

from bot.games.fof.wording import names
from bot.games.fof.wording.names import named
from bot.games.fof.wording.sentences.register import sentence
from core.engine.phrase import Phrase, phrase
from core.fof import events as e


@sentence.register
def _skill_used(event: e.SkillUsed) -> Phrase:
    return phrase("⭐ {hq} uses a skill: {skill}.", hq=event.holder.tag.upper(), skill=event.skill.label)


@sentence.register
def _hq_activated(event: e.HqActivated) -> Phrase:
    if event.by is None:
        return phrase("Battalion activates {hq}.", hq=named(event.hq))
    return phrase("{hq} is activated by {by}.", hq=named(event.hq), by=named(event.by))


@sentence.register
def _activation_failed(event: e.ActivationFailed) -> Phrase:
    return phrase("Battalion does not activate the company HQ. {reason}", reason=event.reason)


@sentence.register
def _impulse_began(event: e.ImpulseBegan) -> Phrase:
    received = names.commands(event.received)
    if event.hq is None:
        return phrase("General initiative gives {commands}.", commands=received)
    hq, total = named(event.hq), event.received + event.saved - event.taken
    if event.taken:
        return phrase(
            "{hq} gets {commands}, but the event takes {taken}: {total} to use.",
            hq=hq,
            commands=received,
            taken=event.taken,
            total=total,
        )
    if event.saved:
        return phrase(
            "{hq} gets {commands}: {total} with those saved.", hq=hq, commands=received, total=total
        )
    return phrase("{hq} gets {commands}.", hq=hq, commands=received)


@sentence.register
def _impulse_ended(event: e.ImpulseEnded) -> Phrase:
    if event.hq is None:
        return phrase(
            "General initiative ends: {spent} spent, {lost} lost.", spent=event.spent, lost=event.lost
        )
    hq, spent, saved = named(event.hq), event.spent, event.saved
    if event.lost:
        return phrase(
            "{hq} is done: {spent} spent, {saved} saved, {lost} lost.",
            hq=hq,
            spent=spent,
            saved=saved,
            lost=event.lost,
        )
    return phrase("{hq} is done: {spent} spent, {saved} saved.", hq=hq, spent=spent, saved=saved)


@sentence.register
def _order_given(event: e.OrderGiven) -> Phrase:
    order, target = event.kind.label, names.target_parts(event.target)
    unit = named(event.unit)
    if target:
        return phrase("▸ {unit}: {order} → {target}.", unit=unit, order=order, target=target)
    return phrase("▸ {unit}: {order}.", unit=unit, order=order)


@sentence.register
def _attempted(event: e.Attempted) -> Phrase:
    unit, order = named(event.unit), event.kind.label
    if event.jammed:
        return phrase("❌ {unit}: the weapon jams.", unit=unit)
    if event.response:
        order = phrase("Grenades thrown back")
    elif event.exhorted:
        order = phrase("{order}, exhorted", order=order)
    if event.success:
        return phrase("✅ {unit} succeeds: {order}.", unit=unit, order=order)
    return phrase("❌ {unit} fails: {order}.", unit=unit, order=order)
