"""`/companion`: the place's action deck, drawn and read for a purpose."""

from collections.abc import Callable, Iterable, Iterator

from bot.chat import Button, Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param
from bot.commands.decks import companion_fire, companion_packages
from bot.commands.decks.arguments import open_deck
from bot.commands.decks.forms import Answers, Choice, Form, Number, one_of, switches, word_for
from bot.commands.decks.open_deck import OpenDeck
from bot.games.cards.wording.steps import RESHUFFLED
from bot.games.fof.wording.names import modifiers
from bot.narration.layout import lines, paragraphs
from core.cards import companion as read
from core.cards.companion import Draw, Reading
from core.cards.designs import Builtin
from core.cards.piles import Step
from core.engine.names import find
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.charts import readings
from core.fof.charts.action_deck import ACTION_CARDS, ActionCard, Mark
from core.fof.charts.hierarchies import EnemyAction, Situation
from core.fof.charts.terms import Activity, Experience, Letter, Tactic, Vof
from core.fof.charts.units import Kind

_FIRES = (Vof.SMALL_ARMS, Vof.AUTOMATIC, Vof.HEAVY)
_SOUGHT = [mark for mark in Mark if mark not in (Mark.JAM, Mark.SHORT, Mark.TRIPLE_BURST)]
_TEAMS = (Kind.ASSAULT_TEAM, Kind.FIRE_TEAM, Kind.LITTER_TEAM, Kind.PARALYZED_TEAM)
_DISORDER = {"pinned": phrase("Pinned"), "flipped": phrase("On its fire-team side")}
_POSITION = {"close": phrase("US unit on its card"), "open": phrase("In the open")}
_IN_DISORDER = {
    "leader": phrase("Is a leader"),
    "led": phrase("With a leader"),
    "squad": phrase("Could form a squad"),
    "casualty": phrase("Casualty on its card"),
    "sees-casualty": phrase("Casualty in sight"),
}
_IN_GOOD_ORDER = {
    "heavy": phrase("Heavy weapon"),
    "no-ammo": phrase("Out of ammunition"),
    "under-fire": phrase("Under fire"),
    "flanked": phrase("Fired on from another side"),
    "blind": phrase("No US unit in sight"),
    "firing": phrase("Firing"),
    "target": phrase("Firing at a US unit"),
    "lob": phrase("Can fire a grenade"),
    "stronger": phrase("Has the stronger fire"),
}
_IMPOSSIBLE = {
    f"cannot-{word_for(action)}": action
    for action in EnemyAction
    if len(action) == 1 and action != EnemyAction.NOTHING
}
_HQ = [
    one_of(Experience),
    *switches(
        {"pinned": phrase("Pinned"), "cover": phrase("Under cover"), "no-contact": phrase("No Contact")}
    ),
    Choice(
        {
            "small-arms": phrase("Under small arms fire"),
            "automatic": phrase("Under automatic fire"),
            "heavy": phrase("Under heavier fire"),
        }
    ),
]
_HQ_WORDS = [word for choice in _HQ for word in choice.words]


def _unmodified(answers: Answers) -> bool:
    return "general" in answers or "patrol" in answers


def _commands(draw: Draw, answers: Answers) -> Reading:
    if _unmodified(answers):
        if not answers.words.isdisjoint(_HQ_WORDS):
            raise Refused(
                phrase("General initiative is never modified. Leave the modifiers out."),
                "F-3.3.2d",
                id="no-modifiers",
            )
        return read.general_initiative(draw, patrol="patrol" in answers)
    terms = readings.command_modifiers(
        answers.member(Experience) or Experience.LINE,
        pinned="pinned" in answers,
        in_cover="cover" in answers,
        no_contact="no-contact" in answers,
        fire=[fire for fire in _FIRES if word_for(fire) in answers],
    )
    return read.commands(draw, terms, activated="activated" in answers)


def _enemy(draw: Draw, answers: Answers) -> Reading:
    situation = Situation(
        team=answers.member(_TEAMS),
        pinned="pinned" in answers,
        fire_team_side="flipped" in answers,
        is_leader="leader" in answers,
        with_leader="led" in answers,
        close="close" in answers,
        in_open="open" in answers,
        could_form_squad="squad" in answers,
        casualty_here="casualty" in answers,
        casualty_in_sight="sees-casualty" in answers,
        heavy="heavy" in answers,
        out_of_ammo="no-ammo" in answers,
        under_fire="under-fire" in answers or "flanked" in answers,
        sees_us="blind" not in answers,
        firing="firing" in answers or "target" in answers,
        firing_at_us="target" in answers,
        can_lob="lob" in answers,
        flanked="flanked" in answers,
        stronger="stronger" in answers,
    )
    impossible = [action for word, action in _IMPOSSIBLE.items() if word in answers]
    return read.enemy_activity(draw, situation, answers.the(Tactic), impossible)


def _idle_for_enemy(answers: Answers) -> Iterable[str]:
    disordered = answers.member(_TEAMS) or not answers.words.isdisjoint(_DISORDER)
    return (*(_IN_GOOD_ORDER if disordered else _IN_DISORDER), *_IMPOSSIBLE)


_KINDS_OF_COMMANDS = {
    "activated": phrase("Activated HQ"),
    "initiative": phrase("HQ on initiative"),
    "general": phrase("General initiative"),
    "patrol": phrase("General initiative on patrol"),
}
_NCMS = range(readings.WORST_NCM, readings.BEST_NCM + 1)
_SIZES = range(2, readings.LARGEST_RANDOM + 1)

_PURPOSES: dict[str, tuple[Form, Callable[[Draw, Answers], Reading]]] = {
    "commands": (
        Form(
            "/companion commands",
            phrase("Commands"),
            [Choice(_KINDS_OF_COMMANDS, phrase("Whose commands?")), *_HQ],
            idle=lambda answers: _HQ_WORDS if _unmodified(answers) else (),
        ),
        _commands,
    ),
    "attempt": (
        Form(
            "/companion attempt",
            phrase("Attempt"),
            [one_of(_SOUGHT, phrase("Which word or icon is needed?"))],
            Number(
                phrase("How many cards? Usually 2, one fewer for Green, one more for Veteran."),
                range(1, 9),
                range(1, 21),
            ),
        ),
        lambda draw, answers: read.attempt(draw, answers.the(_SOUGHT), answers.number or 0),
    ),
    "random": (
        Form(
            "/companion random",
            phrase("Random number"),
            number=Number(phrase("From 1 to what?"), _SIZES, _SIZES),
        ),
        lambda draw, answers: read.random_number(draw, answers.number or 0),
    ),
    "contact": (
        Form(
            "/companion contact",
            phrase("Contact check"),
            [
                one_of(Letter, phrase("Which marker?")),
                one_of(Activity, phrase("What is the activity level?")),
            ],
        ),
        lambda draw, answers: read.contact(draw, answers.the(Letter), answers.the(Activity)),
    ),
    "combat": (
        Form(
            "/companion combat",
            phrase("Combat result"),
            [one_of(Experience, phrase("What is the target's experience?"))],
            Number(phrase("What is the net combat modifier?"), _NCMS, range(-30, 31)),
        ),
        lambda draw, answers: read.combat(draw, answers.number or 0, answers.the(Experience)),
    ),
    "enemy": (
        Form(
            "/companion enemy",
            phrase("Enemy activity"),
            [
                one_of(Tactic, phrase("What is the enemy's tactic?")),
                *switches(_DISORDER),
                one_of(_TEAMS),
                *switches(_POSITION | _IN_DISORDER | _IN_GOOD_ORDER),
                *switches(dict.fromkeys(_IMPOSSIBLE, phrase("Impossible: draw again"))),
            ],
            idle=_idle_for_enemy,
            hint=phrase(
                "Tap all that apply to the unit, then draw. Snipers, spotters and leaders in good order "
                "follow their own rules instead (F-AI-2)."
            ),
        ),
        _enemy,
    ),
    "event": (Form("/companion event", phrase("Higher-HQ event")), lambda draw, _: read.event(draw)),
    "ncm": (companion_fire.NCM, companion_fire.ncm),
    "shot": (companion_fire.SHOT, companion_fire.shot),
    "package": (companion_packages.PACKAGE, companion_packages.package),
    "direction": (companion_packages.DIRECTION, companion_packages.direction),
}


def companion(call: Call) -> None:
    if not call.words:
        buttons = [Button(call.say(form.title), f"{form.command} ?") for form, _ in _PURPOSES.values()]
        walk = Button(call.say(phrase("Sequence of play")), "/sequence")
        return call.note(phrase("Fields of Fire on your own table: what shall I draw for?"), *buttons, walk)
    form, reader = find(call.words[0], _PURPOSES.items(), phrase("purpose"))
    answers = form.fill(call, call.words[1:])
    if answers is None:
        return None
    deck, steps = open_deck(call, Builtin.FOF_ACTION.value), list[Step]()

    def draw(count: int) -> list[ActionCard]:
        deck.require(count, deck.dealer.drawable)
        steps.append(deck.dealer.draw(deck.me, count))
        return [ACTION_CARDS[card] for card in steps[-1].cards]

    reading = reader(draw, answers)
    deck.keep(*steps)
    return _post(
        deck, reading, _buttons(call, form, answers, reading), any(step.reshuffled for step in steps)
    )


def _buttons(call: Call, form: Form, answers: Answers, reading: Reading) -> Iterator[Button]:
    say = call.say
    if form is companion_fire.NCM:
        yield Button(say(phrase("Draw for combat")), f"/companion combat {reading.result}", primary=True)
        yield form.button(say(phrase("Change it")), answers, ask=True)
    else:
        if (struck := f"cannot-{reading.result}".replace("_", "-")) in form.words:
            yield form.button(say(phrase("Impossible: draw again")), Answers(answers.words | {struck}))
        afresh = frozenset(word for word in answers.words if not word.startswith("cannot-"))
        yield form.button(say(phrase("The same again")), Answers(afresh, answers.number))
    if form is companion_packages.PACKAGE:
        yield Button(say(phrase("Another direction")), "/companion direction ?")
    elif reading.result == "contact":
        yield Button(
            say(phrase("Enemy package")), f"/companion package {answers.the(Letter)} ?", primary=True
        )
    yield Button(say(phrase("Other draws")), "/companion")


def _post(deck: OpenDeck, reading: Reading, buttons: Iterable[Button], reshuffled: bool) -> None:
    call, say = deck.call, deck.call.say
    cards = [drawn.card for drawn in reading.drawn]
    each = (phrase("Card {card}: {reading}", card=one.card, reading=one.label) for one in reading.drawn)
    drawn = lines(say(phrase("{who} draws:", who=call.person.name)), *(f"• {say(one)}" for one in each))
    modified = phrase("Modifiers: {terms}.", terms=modifiers(reading.modifiers))
    deck.post(
        Message(
            title=say(reading.question),
            text=paragraphs(
                f"{' '.join(map(say, reading.verdict))} ({reading.rule})",
                lines(
                    drawn if cards else "",
                    say(modified) if reading.modifiers else "",
                    say(RESHUFFLED) if reshuffled else "",
                ),
            ),
            picture=deck.faces.picture(cards),
            buttons=tuple(buttons),
        )
    )
    call.data.update(cards=deck.faces.english(cards), result=reading.result, reshuffled=reshuffled)


COMMANDS = (
    Command(
        "companion",
        phrase("Draw and read Fields of Fire cards for a game on a real table"),
        Heading.DECKS,
        companion,
        [
            Param("purpose", phrase("What the cards are for"), choices=tuple(_PURPOSES)),
            Param(
                "details", phrase("Such as: activated veteran pinned. Leave it out to choose with buttons")
            ),
        ],
    ),
)
