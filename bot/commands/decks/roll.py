"""`/roll`: battle dice and ordinary dice."""

import re
from collections import Counter
from itertools import compress

from bot.chat import MAX_TOKEN_BYTES, Button, Message, Picture
from bot.commands.call import Call
from bot.commands.command import Command, Heading, InMenu, Param
from bot.commands.decks.spoken_forms import bare
from bot.narration.language import spellings
from bot.narration.layout import lines
from core.cards.deck_list import one_line
from core.cards.dice import Dice, check_count, read_formula, split_label, unreadable
from core.engine.chance import KeyedChance
from core.engine.names import find
from core.engine.phrase import counted, phrase
from core.engine.refusal import Refused
from core.m44.dice import DIE_NAMES, FACES, Die
from core.m44.queries import count_hits
from core.m44.unit_kinds import UNITS, UnitType
from renderers.cards.dice import MOST_DICE, NumberDiceSheet
from renderers.m44.dice import Roll
from renderers.m44.sheets import DiceSheet

_TARGETS = (UnitType.INFANTRY, UnitType.ARMOR, UnitType.ARTILLERY, UnitType.TRUCK)
_OTHER_NAMES = {"tanks": UnitType.ARMOR, "armour": UnitType.ARMOR, "trucks": UnitType.TRUCK}
_ORDINARY = re.compile(r"d\s*[\d%]|\dd\b|\b\d*df|[+]", re.IGNORECASE)
_COMMON = ("d6", "2d6", "d10", "d20", "d100")
_MOST_LISTED = 100
_LONGEST_LABEL = 100


def roll(call: Call) -> None:
    dice, _, label = call.rest.partition("#")
    if _ORDINARY.search(dice):
        dice, words_after = split_label(_without_lead_in(dice))
        return _roll_ordinary(call, dice, f"{words_after} {label}")
    words = [word.removeprefix("target=") for word in bare(dice.lower().split()) if word != "m44"]
    numbers = [word for word in words if any(map(str.isdigit, word))]
    typed = " ".join(word for word in words if word not in numbers)
    try:
        target = _target_named(typed) if typed and typed != "?" else None
    except Refused:
        if len(numbers) == 1 and numbers[0].isdecimal():
            raise
        raise unreadable(call.rest) from None
    if not numbers:
        return _ask_how_many(call, target)
    if not re.fullmatch("[0-9]{1,9}", " ".join(numbers)):
        raise unreadable(call.rest)
    check_count(count := int(numbers[0]))
    if typed == "?":
        buttons = [Button(call.say(UNITS[each].name), f"/roll {count} {each}") for each in _TARGETS]
        no_target = Button(call.say(phrase("No target")), f"/roll {count}")
        return call.note(phrase("What are you rolling against?"), *buttons, no_target)
    return _roll_battle(call, count, target, label)


def _without_lead_in(typed: str) -> str:
    """As in "a d20" or "two d6"."""
    words = typed.split()
    first = next((at for at, word in enumerate(words) if re.search(r"[\d%]|^df?$", word, re.IGNORECASE)), 0)
    return " ".join((*bare(words[:first]), *words[first:]))


def _target_named(typed: str) -> UnitType:
    named = [(name, each) for each in _TARGETS for name in (each.value, *spellings(UNITS[each].name))]
    named += [(name, UnitType.TRUCK) for name in spellings(phrase("supply truck"))]
    return find(typed, [*named, *_OTHER_NAMES.items()], phrase("target"))


def _ask_how_many(call: Call, target: UnitType | None) -> None:
    buttons = [
        Button(call.say(counted("{n} battle die", "{n} battle dice", n)), f"/roll {n} {target or '?'}")
        for n in range(1, 6)
    ]
    ordinary = [] if target else [Button(dice, f"/roll {dice}") for dice in _COMMON]
    call.note(
        phrase("Which dice? You can also type them: /roll 2d6+1, or /roll 3 armor."), *buttons, *ordinary
    )


def _fresh_key(call: Call) -> bytes:
    tabletop = call.tx.decks.tabletop(call.here.id)
    tabletop.rolls += 1
    call.tx.decks.save_tabletop(call.here.id, tabletop)
    return call.new_key(f"roll {tabletop.rolls}")


def _post(call: Call, text: str, picture: Picture | None, again: str, label: str, *others: Button) -> None:
    say, label = call.say, one_line(label)
    if len(label) > _LONGEST_LABEL:
        raise Refused(
            phrase("A roll's label can have {most} characters.", most=_LONGEST_LABEL), id="label-too-long"
        )
    seeded = say(phrase("These dice are fixed by a seed.")) if call.work.seed is not None else ""
    commands = (f"{again} # {label}", again) if label else (again,)
    fitting = [command for command in commands if len(command.encode()) <= MAX_TOKEN_BYTES]
    buttons = [Button(say(phrase("Roll again")), command) for command in fitting[:1]]
    call.post(Message(title=label, text=lines(text, seeded), picture=picture, buttons=(*buttons, *others)))
    if label:
        call.data["label"] = label


def _roll_battle(call: Call, count: int, target: UnitType | None, label: str) -> None:
    say, who, chance = call.say, call.person.name, KeyedChance(_fresh_key(call))
    faces = tuple(chance.pick(FACES, "roll") for _ in range(count))
    if count <= MOST_DICE:
        shown = ", ".join(say(DIE_NAMES[face]) for face in faces)
    else:
        shown = ", ".join(f"{say(DIE_NAMES[face])} ×{times}" for face, times in Counter(faces).most_common())
    rolled = counted(
        "{who} rolls {n} battle die: {faces}.",
        "{who} rolls {n} battle dice: {faces}.",
        count,
        who=who,
        faces=shown,
    )
    call.data["dice"] = [face.value for face in faces]
    outcome, scoring = "", tuple[Die, ...]()
    if target:
        arm = UNITS[target].arm
        hits, flags = count_hits(faces, arm), faces.count(Die.FLAG)
        scoring = tuple(face for face in Die if count_hits((face,), arm))
        outcome = say(
            phrase(
                "Against {target}: {hits}, {flags}.",
                target=UNITS[target].name,
                hits=counted("{n} hit", "{n} hits", hits),
                flags=counted("{n} flag", "{n} flags", flags),
            )
        )
        call.data.update(hits=hits, flags=flags)
    picture = Picture.of(DiceSheet(Roll(faces, scoring, outcome)), shown) if count <= MOST_DICE else None
    _post(call, lines(say(rolled), outcome), picture, f"/roll {count} {target or ''}".strip(), label)


def _roll_ordinary(call: Call, typed: str, label: str) -> None:
    formula, say = read_formula(typed), call.say
    rolled = formula.roll(_fresh_key(call))
    total, every = formula.total(rolled), [number for _, numbers in rolled for number in numbers]
    result = say(phrase("{who} rolls {dice}: {total}", who=call.person.name, dice=str(formula), total=total))
    kept = tuple(
        (each.sides, number) for each, numbers in rolled for number in compress(numbers, each.kept(numbers))
    )
    caption = f"{formula} = {total}"
    picture = Picture.of(NumberDiceSheet(kept, caption), caption) if len(kept) <= MOST_DICE else None
    call.data.update(dice=every, total=total)
    shown = [] if every == [total] or len(every) > _MOST_LISTED else [_working(*each) for each in rolled]
    others = []
    if any(each.sides == 66 for each in formula.dice):
        shown.append(
            say(phrase("I took d66 as one die from 1 to 66. For two dice read as tens and units, roll d66t."))
        )
        others.append(Button(say(phrase("Tens and units")), "/roll d66t"))
    elif any(each.faces == "66t" for each in formula.dice):
        shown.append(say(phrase("That is two dice read as tens and units, from 11 to 66.")))
    _post(call, lines(result, *shown), picture, f"/roll {formula}", label, *others)


def _working(dice: Dice, numbers: list[int]) -> str:
    """A die that does not count stands in brackets."""
    marked = (f"{number}{'!' * (dice.explodes and number == dice.sides)}" for number in numbers)
    shown = (each if kept else f"({each})" for each, kept in zip(marked, dice.kept(numbers), strict=True))
    return f"{dice}: {', '.join(shown)}"


COMMANDS = (
    Command(
        "roll",
        phrase("Roll Memoir '44 battle dice, or ordinary dice such as 2d6+1"),
        Heading.DECKS,
        roll,
        [
            Param("dice", phrase("A number of battle dice, or ordinary dice such as 2d6+1")),
            Param(
                "target",
                phrase("What the battle dice are rolled against"),
                choices=[t.value for t in _TARGETS],
            ),
        ],
        menu=InMenu.ALL,
        anywhere=True,
    ),
)
