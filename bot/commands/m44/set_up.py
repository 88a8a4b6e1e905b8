"""Setting up Memoir '44: a scenario's whole text, and switches for the rules that it has only as prose."""

from collections.abc import Iterator
from textwrap import shorten

from bot.chat import Button
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param, WithGame
from bot.commands.m44.saved_switches import save_switches
from bot.commands.proposals import propose
from bot.games.m44.briefing import story
from bot.games.m44.wording.words import as_lines
from bot.games.presenter import Scene
from bot.narration.language import spellings
from bot.store.records import ProposalKind
from bot.tables.consent import parties
from bot.tables.set_up_wait import GO_ON, setting_up
from bot.tables.table import Table
from core.engine.names import find
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.m44.files.switches import Choice, Offer, Star, stars_of, switched, switches_for, toggled, with_stars
from core.m44.files.switches.catalogue import whole_title
from core.m44.ruleset import SWITCHES, switches_on
from core.m44.scenario import Scenario

_ON, _OFF, _ALL, _MORE = "on", "off", "all", "more"
_MOST_QUOTES = 8
_LONGEST_QUOTE = 200


def special(call: Call) -> None:
    """`/special`, `/special RULE`, `/special RULE [CHOICE] on|off`, and `/special all on` for every star."""
    offers = switches_for(_original(call))
    *named, state = [word.lower() for word in call.words] or [""]
    if state in (_ALL, "★") and not named:
        named, state = [_ALL], _ON
    if state == _MORE and named:
        return _show(call, _offer_named(" ".join(named), offers), whole=True)
    if state not in (_ON, _OFF) or not named:
        return _show(call, _offer_named(call.rest, offers)) if call.words else _show_all(call, offers)
    if named == [_ALL]:
        _switch_to(call, list(with_stars(_original(call), _wished(call))) if state == _ON else [])
        asking = _open_questions(call, offers) if state == _ON else []
        return _show(call, asking[0]) if asking else _show_all(call, offers)
    offer, choice = _choice_named(named, offers)
    if choice and (choice.key in _wished(call)) != (state == _ON):
        _switch_to(call, list(toggled(_original(call), _wished(call), choice.key)))
    return _show(call, offer) if len(offer.choices) > 1 else _show_all(call, offers)


def _open_questions(call: Call, offers: list[Offer]) -> list[Offer]:
    keys = _wished(call)
    return [offer for offer in offers if any(star.question and not star.is_met(keys) for star in offer.stars)]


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


def _switch_to(call: Call, wished: list[str]) -> None:
    """With nobody else seated it is done at once: whoever joins later reads it in the briefing."""
    table, original, keys = call.table, _original(call), _wished(call)
    seat = table.seating.title(call.seat())
    if wished == keys:
        return
    if len(parties(table)) == 1:
        _require_own_rules(original, wished)
    save_switches(call, keys, wished)
    if len(parties(table)) > 1 and not table.record.actions:
        _propose(call, wished)
        return
    if added := [key for key in wished if key not in keys]:
        news = phrase("{seat} switched on: {rule}.", seat=seat, rule=tuple(switched(original, added)))
    else:
        dropped = [key for key in keys if key not in wished]
        news = phrase("{seat} switched off: {rule}.", seat=seat, rule=tuple(switched(original, dropped)))
    table.rechoose({**table.record.choices, SWITCHES: " ".join(wished)}, news)


def _require_own_rules(original: Scenario, wished: list[str]) -> None:
    """Once a campaign is under way, a player whom nobody can answer gets only what the text asks for."""
    starred = {key for star in stars_of(original) for key in star.keys}
    if original.campaign and original.campaign.number > 1 and not starred.issuperset(wished):
        raise Refused(
            phrase(
                "The campaign is under way. Without an opponent's consent, only ★ rules can be switched on."
            ),
            id="campaign-under-way",
        )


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
    stars = [(offer, star) for offer in offers for star in offer.stars]
    sentences += [_quoted(call, offer, star) for offer, star in stars[:_MOST_QUOTES]]
    on = tuple(switched(_original(call), keys))
    sentences.append(phrase("Switched on: {rules}.", rules=on) if on else phrase("None is switched on."))
    sentences += _changes(call, _wished(call))
    buttons = [
        _toggle(call, offer.choices[0], whole_title(offer.choices[0]))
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
    if any(not star.is_met(_wished(call)) for _, star in stars):
        buttons.insert(0, Button(call.say(phrase("Apply all ★")), f"/special {_ALL} {_ON}", primary=True))
    call.words = []
    title = call.say(phrase("Special rules"))
    call.show(
        Scene(title=title, text=as_lines(sentences, call.say), buttons=buttons, data={"on": keys}),
        navigation=_ways_on(call),
    )


def _quoted(call: Call, offer: Offer, star: Star) -> Phrase:
    done, quote = star.is_met(_wished(call)), shorten(star.quote, _LONGEST_QUOTE, placeholder=" …")
    rule = (
        phrase("{rule} (your choice is needed)", rule=offer.title)
        if star.question and not done
        else offer.title
    )
    return phrase("{mark} {rule}: “{quote}”", mark="✓" if done else "★", rule=rule, quote=quote)


def _ways_on(call: Call) -> list[Button]:
    return [call.button(phrase("Go on"), GO_ON)] if setting_up(call.table) else []


def _show(call: Call, offer: Offer, *, whole: bool = False) -> None:
    """For a question, only its answers, until the player asks for the rest."""
    sentences = [_quoted(call, offer, star) for star in offer.stars[:_MOST_QUOTES]]
    sentences.append(phrase("Tap to switch on or off. /rules {rule} explains it.", rule=offer.rule))
    ranks = {key: rank for rank, key in enumerate(key for star in offer.stars for key in star.keys)}
    choices = sorted(offer.choices, key=lambda choice: ranks.get(choice.key, len(ranks)))
    narrowed = not whole and any(choice.asked for choice in choices)
    shown = [
        each for each in choices if not narrowed or each.likely or each.asked or each.key in _wished(call)
    ]
    buttons = [_toggle(call, choice, choice.label) for choice in shown]
    if len(shown) < len(choices):
        buttons.append(Button(call.say(phrase("Other choices ▸")), f"/special {offer.name} {_MORE}"))
    others = [each for each in _open_questions(call, switches_for(_original(call))) if each is not offer]
    onward = (
        [call.button(phrase("Next question"), f"/special {others[0].name}")] if others else _ways_on(call)
    )
    call.words = [offer.name, _MORE] if whole else [offer.name]
    data = {"on": _keys(call)}
    scene = Scene(title=call.say(offer.title), text=as_lines(sentences, call.say), buttons=buttons, data=data)
    call.show(scene, navigation=[call.button(phrase("◂ Back"), "/special"), *onward])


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
