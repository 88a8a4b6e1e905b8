"""How a challenge is told."""

from bot.chat import Button, Message
from bot.commands.call import Call
from bot.games.registry import PRESENTERS
from bot.narration.language import Say
from bot.narration.layout import lines
from bot.store.challenges import Challenge, Terms
from bot.store.outbox import Outgoing
from bot.tables.wording import turn_limit
from core.engine.phrase import Phrase, phrase


def headline(terms: Terms, say: Say) -> str:
    """Who challenges whom to what, in one line."""
    title = say.pick(terms.title) if terms.title else phrase("a scenario drawn by lot")
    kind = {
        (False, False): phrase("a game"),
        (False, True): phrase("a rated game"),
        (True, False): phrase("a two-way match"),
        (True, True): phrase("a rated two-way match"),
    }[terms.match, terms.rated]
    name = terms.challenger.name
    if terms.invited is None:
        return say(phrase("{name} challenges anyone to {kind}: {title}.", name=name, kind=kind, title=title))
    return say(
        phrase(
            "{name} challenges {other} to {kind}: {title}.",
            name=name,
            other=terms.invited.name,
            kind=kind,
            title=title,
        )
    )


def _details(terms: Terms) -> list[Phrase]:
    presenter, name = PRESENTERS[terms.ruleset], terms.challenger.name
    if terms.together:
        details = [phrase("Both games are played at once.")]
    elif not terms.side:
        details = [phrase("The sides are drawn by lot.")]
    elif terms.match:
        details = [phrase("{name} plays {side} first.", name=name, side=presenter.side_name(terms.side))]
    else:
        details = [phrase("{name} plays {side}.", name=name, side=presenter.side_name(terms.side))]
    details += [
        phrase("Played with: {variant}.", variant=option.values[chosen])
        for option in presenter.rules.options
        if (chosen := terms.choices.get(option.name, option.default)) != option.default
    ]
    if terms.limit_hours:
        details.append(turn_limit(terms.limit_hours, terms.reserve_hours))
    return details


def offer(challenge: Challenge, say: Say) -> Message:
    terms = challenge.terms
    no = phrase("Decline") if terms.invited else phrase("Withdraw")
    return Message(
        title=say(phrase("A challenge")),
        text=lines(headline(terms, say), *map(say, _details(terms))),
        mentions=(terms.invited,) if terms.invited else (),
        buttons=(
            Button(say(phrase("Accept")), challenge.accept_command, primary=True),
            Button(say(no), challenge.decline_command),
        ),
    )


def close_offer(call: Call, challenge: Challenge, answer: Phrase, *, ping: bool = False) -> None:
    """Its message loses its buttons. The challenger, who may be waiting, can be told with a new one."""
    place, terms = call.tx.places.get(challenge.place_id), challenge.terms
    say = Say(place.record.language)
    message = Message(
        text=lines(headline(terms, say), say(answer)), mentions=(terms.challenger,) if ping else ()
    )
    call.work.send(place, Outgoing(message, slot=challenge.slot, edit=not ping))
