"""What passes between the commander and his platoon leaders."""

from bot.games.fof.wording import names
from bot.games.fof.wording.sentences.register import sentence
from core.engine.phrase import Phrase, phrase
from core.fof import events as e


@sentence.register
def _requested(event: e.Requested) -> Phrase:
    request = event.request
    return phrase("📻 Platoon {number} asks for {what}.", number=request.platoon, what=request.what)


@sentence.register
def _commands_passed(event: e.CommandsPassed) -> Phrase:
    return phrase(
        "The commander passes {commands} to platoon {number}.",
        commands=names.commands(event.number),
        number=event.platoon,
    )


@sentence.register
def _leader_down(event: e.LeaderDown) -> Phrase:
    if event.lost:
        return phrase(
            "⚠️ Platoon {number} has lost its HQ, and so its impulse. The company HQ or its staff can "
            "rebuild it, and general initiative still reaches its units. A leader can ask for either.",
            number=event.platoon,
        )
    return phrase(
        "⚠️ The HQ of platoon {number} is down to a Fire Team, and orders only itself. Its leader can "
        "restore it in his impulse, or ask for general initiative commands.",
        number=event.platoon,
    )
