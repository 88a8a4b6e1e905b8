"""Setting up Memoir '44: a scenario's whole text, and switches for the rules that it has only as prose."""

from collections.abc import Iterator

from bot.chat import Button
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param, WithGame
from bot.commands.proposals import propose
from bot.games.m44.briefing import story
from bot.games.m44.wording.words import as_lines
from bot.games.presenter import Scene
from bot.narration.language import spellings
from bot.store.records import ProposalKind
from bot.tables.consent import parties
from bot.tables.table import Table
from core.engine.names import find
from core.engine.phrase import Phrase, phrase
from core.m44.files.switches import Choice, Offer, switched, switches_for, toggled
from core.m44.ruleset import SWITCHES, switches_on
from core.m44.scenario import Scenario

_ON, _OFF = "on", "off"


def special(call: Call) -> None:
    """`/special`, `/special RULE`, and `/special RULE [CHOICE] on|off`."""
    offers = switches_for(_original(call))
    *named, state = [word.lower() for word in call.words] or [""]
    if state not in (_ON, _OFF) or not named:
        return _show(call, _offer_named(call.rest, offers)) if call.words else _show_all(call, offers)
    offer, choice = _choice_named(named, offers)
    if choice:
        _switch(call, choice, on=state == _ON)
    return _show(call, offer) if len(offer.choices) > 1 else _show_all(call, offers)


def _original(call: Call) -> Scenario:
    scenario: Scenario = call.table.scenario.scenario
    return scenario


def _keys(call: Call) -> list[str]:
    return switches_on(call.table.record.choices)


def _wished(call: Call) -> list[str]:
    """The switches as the speaker's own open proposal would leave them, so that he can add to it."""
    record = call.table.record
    proposal = None if record.actions else record.proposal
    if proposal and proposal.kind is ProposalKind.SETUP and proposal.seat in call.seats():
        choice, value = proposal.words
        return switches_on({**record.choices, choice: value})
    return _keys(call)


def _offer_named(typed: str, offers: list[Offer]) -> Offer:
    named = [(name, offer) for offer in offers for name in (*spellings(offer.title), offer.name)]
    return find(typed, named, phrase("special rule"))


def _choice_named(words: list[str], offers: list[Offer]) -> tuple[Offer, Choice | None]:
    """A rule's name alone is enough where it has one choice, or the prose points at one."""
    for offer in offers:
        for choice in offer.choices:
            if choice.key == ".".join(words):
                return offer, choice
    offer = _offer_named(" ".join(words), offers)
    meant = [choice for choice in offer.choices if choice.likely] or offer.choices
    return offer, meant[0] if len(meant) == 1 else None


def _switch(call: Call, choice: Choice, *, on: bool) -> None:
    """With nobody else seated it is done at once: whoever joins later reads it in the briefing."""
    table, original, keys = call.table, _original(call), _wished(call)
    seat = table.seating.title(call.seat())
    if (choice.key in keys) == on:
        return
    wished = list(toggled(original, keys, choice.key))
    if len(parties(table)) > 1 and not table.record.actions:
        _propose(call, wished)
        return
    (rule,) = switched(original, [choice.key])
    if on:
        news = phrase("{seat} switched on: {rule}.", seat=seat, rule=rule)
    else:
        news = phrase("{seat} switched off: {rule}.", seat=seat, rule=rule)
    table.rechoose({**table.record.choices, SWITCHES: " ".join(wished)}, news)


def _propose(call: Call, wished: list[str]) -> None:
    table = call.table
    if changes := _changes(call, wished):
        propose(
            call,
            ProposalKind.SETUP,
            [SWITCHES, " ".join(wished)],
            details=lambda say: list(map(say, changes)),
        )
    else:
        table.record.proposal = None


def _changes(call: Call, wished: list[str]) -> list[Phrase]:
    original, keys = _original(call), _keys(call)
    added = switched(original, [key for key in wished if key not in keys])
    dropped = switched(original, [key for key in keys if key not in wished])
    return [
        *(phrase("To switch on: {rule}.", rule=rule) for rule in added),
        *(phrase("To switch off: {rule}.", rule=rule) for rule in dropped),
    ]


def _show_all(call: Call, offers: list[Offer]) -> None:
    keys = _keys(call)
    sentences = [
        phrase(
            "A rule that is only prose applies once the players agree to switch it on, before the first card."
        )
    ]
    if any(offer.suggested for offer in offers):
        sentences.append(
            phrase("Those with ★ are the ones that this scenario's text seems to name. Check with /story.")
        )
    on = tuple(switched(_original(call), keys))
    sentences.append(phrase("Switched on: {rules}.", rules=on) if on else phrase("None is switched on."))
    sentences += _changes(call, _wished(call))
    buttons = [
        _toggle(call, offer.choices[0], _whole_title(offer))
        if len(offer.choices) == 1
        else _button(
            call,
            phrase("{rule} ▸", rule=offer.title),
            f"/special {offer.name}",
            on=any(choice.key in _wished(call) for choice in offer.choices),
            starred=offer.suggested,
        )
        for offer in offers
    ]
    call.words = []
    title = call.say(phrase("Special rules"))
    call.show(Scene(title=title, text=as_lines(sentences, call.say), buttons=buttons, data={"on": keys}))


def _whole_title(offer: Offer) -> Phrase:
    (choice,) = offer.choices
    if choice.key.endswith(f".{_ON}"):
        return offer.title
    return phrase("{rule} – {choice}", rule=offer.title, choice=choice.label)


def _show(call: Call, offer: Offer) -> None:
    how = phrase("Tap to switch on or off. /rules {rule} explains it.", rule=offer.rule)
    choices = sorted(offer.choices, key=lambda choice: not choice.likely)
    buttons = [_toggle(call, choice, choice.label) for choice in choices]
    call.words = [offer.name]
    scene = Scene(title=call.say(offer.title), text=call.say(how), buttons=buttons, data={"on": _keys(call)})
    call.show(scene, navigation=[call.button(phrase("◂ Back"), "/special")])


def _toggle(call: Call, choice: Choice, label: Phrase) -> Button:
    """It names the state that it leads to, so a doubled tap does no harm."""
    on = choice.key in _wished(call)
    return _button(call, label, f"/special {choice.key} {_OFF if on else _ON}", on=on, starred=choice.likely)


def _button(call: Call, label: Phrase, command: str, *, on: bool, starred: bool) -> Button:
    return Button(("✓ " if on else "★ " if starred else "") + call.say(label), command)


def _suggest_rules(call: Call) -> Iterator[tuple[str, str]]:
    return ((call.say(offer.title), offer.name) for offer in switches_for(_original(call)))


def show_story(call: Call, table: Table) -> None:
    call.show(story(table.scenario, table.record.choices, call.say))


COMMANDS = (
    Command(
        "special",
        phrase("Switch on a scenario's special rules, before the first card"),
        Heading.OWN_GAME,
        special,
        [
            Param("rule", phrase("Which rule"), suggest=_suggest_rules),
            Param("state", phrase("On or off"), choices=(_ON, _OFF)),
        ],
        game="m44",
    ),
    Command(
        "story",
        phrase("Read the scenario's whole text"),
        Heading.OWN_GAME,
        WithGame(show_story),
        game="m44",
        looks_only=True,
    ),
)
