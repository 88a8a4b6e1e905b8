"""`/rules`: each game's rules, by topic."""

from collections.abc import Iterator, Sequence

from bot.chat import Button
from bot.commands.call import Call
from bot.commands.command import Command, Heading, InMenu, Param
from bot.games.presenter import Scene, Topic
from bot.games.registry import PRESENTERS
from bot.narration.language import spellings
from core.engine.names import find, fold
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

# The bytes that are left of a button's data for a topic's name.
_LONGEST_TOPIC = 40


def _rulesets(call: Call) -> list[str]:
    """The game that the first word names, or else all, the one played here first."""
    if call.words and call.words[0].lower() in PRESENTERS:
        return [call.words.pop(0).lower()]
    table = call.find_table()
    return sorted(PRESENTERS, key=lambda name: not table or name != table.rules.name)


def _key(name: Phrase) -> str:
    return fold(str(name)).encode()[:_LONGEST_TOPIC].decode(errors="ignore")


def _topics(call: Call, ruleset: str) -> list[Topic]:
    """Those that the game in this place adds come first, and so answer before the usual ones."""
    table = call.find_table()
    own = table.presenter.own_topics(table.scenario) if table and table.rules.name == ruleset else ()
    return [*own, *PRESENTERS[ruleset].topics()]


def rules(call: Call) -> None:
    rulesets = _rulesets(call)
    if not call.words:
        return _index(call, rulesets[0])
    typed, refusals = call.rest, []
    headings = {name: _topics(call, name) for name in rulesets}
    for name, topics in headings.items():
        if on_shelf := [topic for topic in topics if typed == f"@{_key(topic.group)}"]:
            buttons = [
                Button(call.say(topic.name), f"/rules {name} {_key(topic.name)}") for topic in on_shelf
            ]
            scene = Scene(
                title=call.say(on_shelf[0].group), text=call.say(phrase("Choose a topic.")), buttons=buttons
            )
            call.words = [name, typed]
            return call.show(scene, navigation=[Button(call.say(phrase("◂ Back")), f"/rules {name}")])
    for name, topics in headings.items():
        try:
            topic = _topic_named(typed, topics)
        except Refused as refusal:
            refusals.append(refusal)
            continue
        back = Button(call.say(phrase("◂ Back")), f"/rules {name} @{_key(topic.group)}")
        return call.show(topic.explain(call.say), navigation=[back])
    raise refusals[0]


def _topic_named(typed: str, topics: Sequence[Topic]) -> Topic:
    """Of topics that share a name or an alias, the first answers."""
    named: dict[str, tuple[str, Topic]] = {}
    own_names = [(name, topic) for topic in topics for name in (*spellings(topic.name), _key(topic.name))]
    aliases = [(alias, topic) for topic in topics for alias in topic.aliases]
    for name, topic in own_names + aliases:
        named.setdefault(fold(name), (name, topic))
    return find(typed, named.values(), phrase("topic"))


def _index(call: Call, ruleset: str) -> None:
    say, presenter = call.say, PRESENTERS[ruleset]
    groups = dict.fromkeys(topic.group for topic in _topics(call, ruleset))
    scene = Scene(
        title=say(phrase("{game}: the rules", game=presenter.title)),
        text=say(phrase("Choose a topic, or type /rules and the name of any card, unit, terrain or phase.")),
        buttons=[Button(say(group), f"/rules {ruleset} @{_key(group)}") for group in groups],
    )
    others = [
        Button(say(other.title), f"/rules {name}") for name, other in PRESENTERS.items() if name != ruleset
    ]
    call.show(scene, navigation=others)


def _suggest_topics(call: Call) -> Iterator[tuple[str, str]]:
    for ruleset in _rulesets(call):
        for topic in _topics(call, ruleset):
            yield call.say(topic.name), f"{ruleset} {_key(topic.name)}"


COMMANDS = (
    Command(
        "rules",
        phrase("Look up a card, unit, terrain, marker or phase"),
        Heading.LOOK,
        rules,
        [Param("topic", phrase("What to look up"), suggest=_suggest_topics)],
        looks_only=True,
        menu=InMenu.ALL,
    ),
)
