"""Arguments that are typed as words in any order, or gathered with buttons."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.chat import Button, Message
from bot.commands.call import Call
from bot.narration.language import spellings
from core.engine.names import find
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.charts.terms import Named

NamedT = TypeVar("NamedT", bound=Named)

# As a last word, it asks for the optional choices instead of going ahead. "?1" asks for their next page.
_ASK = re.compile(r"\?([0-9]?)")
_DRAW = phrase("Draw 🎲")
_NUMBER = re.compile("[+-]?[0-9]{1,4}")
_PACKED = re.compile("#[0-9a-f]{1,24}")


@dataclass(frozen=True)
class Choice:
    """Words of which at most one applies. With a question, one must."""

    words: Mapping[str, Phrase]
    question: Phrase | None = None
    # The title of its page, in a form with more optional words than a message has buttons.
    page: Phrase | None = None


@dataclass(frozen=True)
class Number:
    question: Phrase
    offered: range
    allowed: range


@dataclass(frozen=True)
class Answers:
    words: frozenset[str] = frozenset()
    number: int | None = None

    def __contains__(self, word: str) -> bool:
        return word in self.words

    def member(self, members: Iterable[NamedT]) -> NamedT | None:
        return next((member for member in members if word_for(member) in self.words), None)

    def amount(self, name: str) -> int:
        """Of a choice made by `amounts`; 0 if it was left out."""
        found = (re.fullmatch(rf"{name}([+-]?[0-9]+)", word) for word in self.words)
        return next((int(match[1]) for match in found if match), 0)

    def the(self, members: Iterable[NamedT]) -> NamedT:
        """Of a choice that has a question."""
        member = self.member(members)
        assert member
        return member


def word_for(member: Named) -> str:
    return member.name.lower().replace("_", "-")


def one_of(members: Iterable[Named], question: Phrase | None = None) -> Choice:
    return Choice({word_for(member): member.label for member in members}, question)


def switches(labels: Mapping[str, Phrase], page: Phrase | None = None) -> list[Choice]:
    return [Choice({word: label}, page=page) for word, label in labels.items()]


def amounts(
    name: str,
    label: Phrase,
    values: Iterable[int],
    question: Phrase | None = None,
    page: Phrase | None = None,
    sign: str = "+",
) -> Choice:
    """Words such as "cover+2" and "burst-1". What is counted, not added, has no sign: "steps5"."""
    shown = (f"{value:{sign}d}" for value in values)
    words = {name + each: phrase("{source} {value}", source=label, value=each) for each in shown}
    return Choice(words, question, page)


@dataclass(frozen=True)
class Form:
    command: str
    title: Phrase
    choices: Sequence[Choice] = ()
    number: Number | None = None
    # The optional words that make no difference, given the answers so far.
    idle: Callable[[Answers], Iterable[str]] = lambda _: ()
    hint: Phrase | None = None
    # Until it holds, the optional choices are shown with no way to go ahead.
    ready: Callable[[Answers], bool] = lambda _: True
    go: Phrase = _DRAW

    @property
    def words(self) -> list[str]:
        return [word for choice in self.choices for word in choice.words]

    def fill(self, call: Call, typed: Sequence[str]) -> Answers | None:
        """The whole answers, or None after asking for more."""
        answers = self._read([word for word in typed if not _ASK.fullmatch(word)])
        if self.number and answers.number is None:
            numbers = self.number.offered
            labels = {n: f"{n:+d}" if numbers.start < 0 and n else str(n) for n in numbers}
            buttons = [self.button(labels[n], Answers(answers.words, n), ask=True) for n in numbers]
            self._ask(call, self.number.question, buttons)
            return None
        for choice in self.choices:
            if choice.question and answers.words.isdisjoint(choice.words):
                buttons = [
                    self.button(call.say(label), _toggled(answers, choice, word), ask=True)
                    for word, label in choice.words.items()
                ]
                self._ask(call, choice.question, buttons)
                return None
        asked = [int(match[1] or 0) for match in map(_ASK.fullmatch, typed) if match]
        pages = list(dict.fromkeys(choice.page for choice in self.choices if not choice.question))
        page = min(asked[-1], len(pages) - 1) if asked and pages else 0
        if (asked or not self.ready(answers)) and any(
            self._toggles(call, answers, pages, n) for n in range(len(pages))
        ):
            go = [self.button(call.say(self.go), answers, primary=True)] if self.ready(answers) else []
            others = (
                self.button(f"{call.say(title)} ▸", answers, ask=True, page=number)
                for number, title in enumerate(pages)
                if title and number != page
            )
            hint = self.hint or phrase("Tap all that apply, then draw.")
            self._ask(call, hint, self._toggles(call, answers, pages, page), *go, *others)
            return None
        return answers

    def button(
        self, label: str, answers: Answers, *, ask: bool = False, page: int = 0, primary: bool = False
    ) -> Button:
        """Its data holds the words as bits, since they can be longer than a platform allows."""
        chosen = {word: 1 << bit for bit, word in enumerate(self.words) if word in answers}
        tail = [
            *([] if answers.number is None else [str(answers.number)]),
            *([f"?{page or ''}"] if ask else []),
        ]
        typed = " ".join((self.command, *chosen, *tail))
        return Button(
            label, " ".join((self.command, f"#{sum(chosen.values()):x}", *tail)), None, primary, typed
        )

    def _toggles(
        self, call: Call, answers: Answers, pages: Sequence[Phrase | None], page: int
    ) -> list[Button]:
        idle = set(self.idle(answers))
        return [
            self.button(
                ("✓ " if word in answers else "") + call.say(label),
                _toggled(answers, choice, word),
                ask=True,
                page=page,
            )
            for choice in self.choices
            for word, label in choice.words.items()
            if not choice.question and choice.page == pages[page] and word not in idle
        ]

    def _ask(self, call: Call, question: Phrase, buttons: Sequence[Button], *navigation: Button) -> None:
        back = Button(call.say(phrase("◂ Back")), self.command.split()[0])
        call.answer(
            Message(
                title=call.say(self.title),
                text=call.say(question),
                buttons=tuple(buttons),
                navigation=(*navigation, back),
            )
        )

    def _read(self, typed: Sequence[str]) -> Answers:
        named = [(word, word) for word in self.words]
        labels = (pair for choice in self.choices for pair in choice.words.items())
        named += [(spelling, word) for word, label in labels for spelling in spellings(label)]
        words: set[str] = set()
        number, rest = None, [word.replace("−", "-") for word in typed]
        while rest:
            if self.number and number is None and _NUMBER.fullmatch(rest[0].rpartition("=")[2]):
                number = _within(int(rest.pop(0).rpartition("=")[2]), self.number.allowed)
            elif _PACKED.fullmatch(rest[0]):
                bits = int(rest.pop(0)[1:], 16)
                words.update(word for bit, word in enumerate(self.words) if bits >> bit & 1)
            else:
                words.add(_take_word(rest, named))
        for choice in self.choices:
            if len(clash := tuple(word for word in choice.words if word in words)) > 1:
                raise Refused(phrase("Choose only one of: {names}.", names=clash), id="too-many-choices")
        return Answers(frozenset(words), number)


def _take_word(rest: list[str], named: Sequence[tuple[str, str]]) -> str:
    """Such as "no-contact" or "cover+2", which may also be typed as "no contact", "cover 2" or "cover=2"."""
    known = dict(named)
    for length in (3, 2, 1):
        parts = " ".join(rest[:length]).lower().replace("=", " ").split()
        joints = ("", "+") if parts and _NUMBER.fullmatch(parts[-1]) else ("-",)
        for word in (joint.join(parts) for joint in joints):
            if len(rest) >= length and word in known:
                del rest[:length]
                return known[word]
    return find(rest.pop(0).rpartition("=")[2], named, phrase("choice"))


def _within(number: int, allowed: range) -> int:
    if number not in allowed:
        raise Refused(
            phrase("Give a number from {least} to {most}.", least=allowed[0], most=allowed[-1]),
            id="out-of-range",
        )
    return number


def _toggled(answers: Answers, choice: Choice, word: str) -> Answers:
    others = answers.words.difference(choice.words)
    return Answers(others if word in answers else others | {word}, answers.number)
