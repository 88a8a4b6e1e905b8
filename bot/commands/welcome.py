"""The first words in a group, and in a private chat."""

from bot.chat import Button, Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading
from bot.games.registry import GAMES
from bot.narration.language import ENGLISH
from core.engine.phrase import phrase

_LONGEST_CODE = 16


def greeting(call: Call) -> Message:
    say = call.say
    return Message(
        title="Fieldpost",
        text=say(
            phrase(
                "I referee Memoir '44 and Fields of Fire, a turn at a time, for as many days as you need. "
                "You need not know a rule. I also draw cards and roll dice. Help leads to everything else."
            )
        ),
        buttons=(
            Button(say(phrase("New game")), "/new", primary=True),
            Button(say(phrase("Play the computer")), f"/new {GAMES[0]} opponent=normal"),
            Button(say(phrase("Five-minute lesson")), "/lesson"),
            Button(say(phrase("Draw a card")), "/draw"),
        ),
        navigation=(
            Button(say(phrase("The club")), "/club"),
            Button(say(phrase("Language")), "/language"),
            Button(say(phrase("Help")), "/help"),
        ),
    )


def _welcome(call: Call) -> None:
    record = call.here.record
    if not call.request.locale and record.language == ENGLISH and call.here.game_id is None:  # D-26
        record.awaits_language = True
        call.tx.places.save(call.here)
    call.post(greeting(call))


def _tried(call: Call) -> None:
    """The button of `fieldpost doctor --try`, which is watching the database."""
    call.tx.updates.note_trial(call.rest[:_LONGEST_CODE], call.now)
    call.note(phrase("Done."))


COMMANDS = (
    Command("tried", phrase("Say hello"), Heading.GAME, _tried, listed=False),
    Command(
        "start",
        phrase("Say hello"),
        Heading.GAME,
        lambda call: call.answer(greeting(call)),
        looks_only=True,
        listed=False,
    ),
    Command("welcome", phrase("Say hello"), Heading.GAME, _welcome, listed=False),
)
