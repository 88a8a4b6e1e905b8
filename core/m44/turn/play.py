"""Step 1: playing a card, and settling what it orders."""

from functools import cache

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.names import quoted
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.actions import CHOOSE, PLAY, PLAYING, Ask, choice
from core.m44.board import Board, BoardSize
from core.m44.campaign import air_power, staging
from core.m44.cards import CARDS, Card
from core.m44.combat.strikes import STRIKES, ChooseTargets, refuse_targets, target_groups
from core.m44.dice import Die
from core.m44.events import CardPicked, Purpose
from core.m44.hands import dice_for_hand
from core.m44.previews import CardPreview
from core.m44.referee import Referee
from core.m44.seats import in_sections, named_sections, section_names, units_under
from core.m44.sides import ENEMY, FLANK_NAMES, MIRRORED, Flank, Side, flank_of, general, side_of
from core.m44.specials import card_rules, commissar
from core.m44.specials.nations import extra_orders
from core.m44.state import CardInPlay, Command, State
from core.m44.steps import Question, Task
from core.m44.turn import medics
from core.m44.turn.card_orders import dice_quotas, grant, of_named_class
from core.m44.units import Unit

_OPPOSITES = {
    card: other
    for card, kind in CARDS.items()
    for other, twin in CARDS.items()
    if twin.rule == kind.rule and set(twin.flanks) == {MIRRORED[flank] for flank in kind.flanks}
}


def plan(state: State, seat: str, card: Card, use: Card | None = None) -> CardInPlay:
    """A card as it is played, with all that follows without a choice. `use` is a card that it stands for."""
    use = use or card_rules.acts_as(state.scenario.rules, side_of(seat), card)
    if use is not card:
        return replace(_plain_play(state.board, state.scenario.bottom, seat, use), card=card)
    if card is Card.COUNTER_ATTACK:
        copies = counter_attacks(state, seat)
        return copies[0] if len(copies) == 1 else CardInPlay(seat, card, None)
    return _plain_play(state.board, state.scenario.bottom, seat, card)


@cache
def _plain_play(board: Board, bottom: Side, seat: str, card: Card) -> CardInPlay:
    flanks, names = CARDS[card].flanks, named_sections(board, bottom, seat)
    if board.size is BoardSize.OVERLORD:
        sections = tuple(names) if len(flanks) == len(Flank) else ()  # X-OVL-13, X-OVL-14
    else:
        sections = tuple(section for section, flank in names.items() if flank in flanks)
    return CardInPlay(seat, card, None if card is Card.AMBUSH else card, sections)


def counter_attacks(state: State, seat: str) -> list[CardInPlay]:
    """What a Counter-Attack can copy: the last cards of the seat opposite (M-CARD-22, X-OVL-21)."""
    enemy, flank = ENEMY[side_of(seat)], flank_of(seat)
    opposite = general(enemy, MIRRORED[flank]) if flank else enemy
    rules, side, copies = state.scenario.rules, side_of(seat), []
    for play in state.armies[enemy].last_played:
        card = _OPPOSITES[play.acts_as] if play.seat == opposite and play.acts_as else None
        if card is None or card_rules.is_barred(rules, side, card):  # X-SCN-9
            continue
        use = card_rules.acts_as(rules, side, card)  # X-SCN-10
        if use is card:
            copies.append(CardInPlay(seat, Card.COUNTER_ATTACK, card, play.sections))
        elif not state.scenario.overlord or is_commanders(state, use) == (flank is None):
            copies.append(plan(state, seat, Card.COUNTER_ATTACK, use))
    return copies


def is_commanders(state: State, card: Card) -> bool:
    """Whether an Overlord commander-in-chief plays it himself (X-OVL-18 to X-OVL-20)."""
    return card in (Card.FINEST_HOUR, Card.AMBUSH) or (card in STRIKES and not state.visibility)


def section_choices(state: State, play: CardInPlay, taken: tuple[int, ...] = ()) -> dict[Flank, CardInPlay]:
    """What the card becomes with each section that may be named. Empty if none is to be named."""
    card = play.acts_as
    if play.sections or not (state.scenario.overlord or card is Card.INFANTRY_ASSAULT):
        return {}
    names = section_names(state, play.seat)
    if card is None:
        copies = counter_attacks(state, play.seat) if play.card is Card.COUNTER_ATTACK else []
        return {names[copy.sections[0]]: copy for copy in copies if copy.sections}
    if card is Card.INFANTRY_ASSAULT:  # M-CARD-11, X-OVL-16
        infantry = of_named_class(state, card, units_under(state, play.seat))
        side, arms = side_of(play.seat), CARDS[card].arms
        sections = [
            n
            for n in names
            if in_sections(state, infantry, (n,))
            or (infantry and staging.able_to_enter(state, side, arms, (n,)))
        ]
    else:  # X-OVL-7, X-OVL-15
        sections = [n for n in names if n not in taken] if CARDS[card].flanks else []
    return {names[section]: replace(play, sections=(section,)) for section in sections}


def preview(state: State, play: CardInPlay, units: list[Unit] | None = None) -> CardPreview:
    card, side = play.acts_as, side_of(play.seat)
    if card in STRIKES and card and not state.visibility:
        return CardPreview(
            play.card, card, targets=max(map(len, target_groups(state, side, card)), default=0)
        )
    if card is Card.FINEST_HOUR:
        return CardPreview(play.card, card)
    if card is Card.MEDICS:
        most = medics.FIXED_DICE if state.scenario.breakthrough else 1 + extra_orders(state, side)
        return CardPreview(play.card, card, min(most, len(medics.patients(state, play.seat))))
    if choices := section_choices(state, play):
        most = max([grant(state, variant, units).most_units for variant in choices.values()])
        return CardPreview(play.card, card, most, sections=tuple(flank.value for flank in choices))
    granted = grant(state, play, units)
    return CardPreview(play.card, card, granted.most_units, granted.fallback)


def open_command(referee: Referee, command: Command) -> None:
    """Ask what the command's cards leave open, then settle which units they can order."""
    state, seat = referee.state, command.seat
    if _unnamed(state, command):
        state.prompts.append(ChooseSection(seat))
        return
    grants = [grant(state, play) for play in command.cards]
    # Only section cards come in pairs, and they have no effect or fallback.
    first, card = grants[0], command.cards[0].acts_as
    command.quotas = tuple([quota for granted in grants for quota in granted.quotas])
    command.effect, command.on_the_move = first.effect, first.on_the_move
    if first.fallback:
        command.cards = (replace(command.cards[0], fallback=True),)
    if card in STRIKES and card:
        referee.then(ChooseTargets(seat, card))
    elif card is Card.MEDICS:
        medics.begin(referee, seat)
    elif card is Card.FINEST_HOUR:
        roll_finest_hour(referee, command, dice_for_hand(state, side_of(seat)))


def roll_finest_hour(referee: Referee, command: Command, dice: int) -> None:
    """M-CARD-18."""
    why, flank = CARDS[Card.FINEST_HOUR].name, flank_of(command.seat)
    if flank:
        why = phrase("{card}, {flank}", card=why, flank=FLANK_NAMES[flank])
    wanted = {Die.INFANTRY, Die.ARMOR, Die.STAR}
    faces = referee.roll_for(side_of(command.seat), Purpose.FINEST_HOUR, why, dice, wanted)
    command.quotas, command.effect = dice_quotas(referee.state, command.seat, faces), Card.FINEST_HOUR


def refuse_card(state: State, side: Side, typed: str) -> Refused | None:
    """None for a card that is in the hand."""
    if typed not in tuple(Card):
        return Refused(phrase('There is no card "{typed}". See yours with /hand.', typed=quoted(typed)))
    if typed not in state.armies[side].hand:
        name = CARDS[Card(typed)].name
        return Refused(phrase("You do not hold {card}: see your cards with /hand.", card=name), "M-TRN-1")
    return None


def rolls_at_once(state: State, seat: str, card: Card | None) -> bool:
    if card is Card.MEDICS:
        return state.scenario.breakthrough and bool(medics.patients(state, seat))
    return card is Card.FINEST_HOUR


def _unnamed(state: State, command: Command) -> tuple[int, dict[Flank, CardInPlay]] | None:
    """The first of its cards that waits for a section, and the choices."""
    taken = tuple([section for play in command.cards for section in play.sections])
    for index, play in enumerate(command.cards):
        if choices := section_choices(state, play, taken):
            return index, choices
    return None


class ChooseCard(Question, frozen=True):
    """M-TRN-1."""

    kind = Ask.CARD

    def options(self, state: State) -> list[Option]:
        options, seat, units = [], self.seat, units_under(state, self.seat)
        for card in dict.fromkeys(commissar.playable(state, side_of(seat))):
            foreseen = preview(state, plan(state, seat, card), units)
            options.append(Option(PLAYING[card], (), rolls_at_once(state, seat, foreseen.acts_as), foreseen))
        return options + air_power.options(state, side_of(seat))

    def secret_slots(self, state: State) -> int:
        side = side_of(self.seat)
        return len(state.armies[side].hand) + len(air_power.options(state, side))

    def answer(self, referee: Referee, action: Action) -> None:
        if action == air_power.SPEND:
            referee.state.commands.append(Command(self.seat, (air_power.spend(referee, self.seat),)))
            referee.then(OpenCommand(self.seat))
            return
        state, card = referee.state, Card(action.args[0])
        commissar.take_card(state.armies[side_of(self.seat)], card)
        play = plan(state, self.seat, card)
        state.commands.append(Command(self.seat, (play,)))
        referee.emit(CardPicked(self.seat, card, audience=(self.seat,)))
        referee.then(OpenCommand(self.seat))
        if state.scenario.rules.commissar:
            referee.then(commissar.PlaceChip(self.seat, rolls_at_once(state, self.seat, play.acts_as)))

    def explain(self, state: State, action: Action) -> Refused | None:
        """Also for a card with its section or targets, which the chat takes one step at a time."""
        side = side_of(self.seat)
        if refusal := air_power.refusal(state, side, action):
            return refusal
        if action.verb != PLAY or not action.args:
            return Refused(phrase("Play a card first, with /play. See your cards with /hand."), "M-TRN-1")
        if refusal := refuse_card(state, side, action.args[0]):
            return refusal
        card = Card(action.args[0])
        if card not in commissar.playable(state, side):
            return Refused(
                phrase("The commissar allows only the card under the chip, a Recon or a Counter-Attack."),
                "X-RUS-2",
            )
        foreseen = preview(state, plan(state, self.seat, card))
        if foreseen.sections:
            return _refuse_section(state, tuple(map(Flank, foreseen.sections)))
        if foreseen.targets and foreseen.acts_as:
            return refuse_targets(state, side, foreseen.acts_as, action.args[1:])
        return Refused(phrase("{card} takes no section or target. Play it alone.", card=CARDS[card].name))


class OpenCommand(Task, frozen=True):
    seat: str

    def run(self, referee: Referee) -> None:
        open_command(referee, referee.state.command(self.seat))


def _refuse_section(state: State, flanks: tuple[Flank, ...]) -> Refused:
    names = tuple(FLANK_NAMES[flank] for flank in flanks)
    rule = "X-OVL-7" if state.scenario.overlord else "M-CARD-11"
    return Refused(phrase("This card can be played only for: {sections}.", sections=names), rule)


class ChooseSection(Question, frozen=True):
    kind = Ask.SECTION
    private = True

    def _choices(self, state: State) -> tuple[int, dict[Flank, CardInPlay]]:
        return _unnamed(state, state.command(self.seat)) or (0, {})

    def options(self, state: State) -> list[Option]:
        options = []
        for flank, play in self._choices(state)[1].items():
            card = CARDS[play.acts_as or play.card].name
            label = phrase(
                "{section}: {card} ({units})",
                section=FLANK_NAMES[flank],
                card=card,
                units=grant(state, play).most_units,
            )
            options.append(choice(flank, label))
        return options

    def answer(self, referee: Referee, action: Action) -> None:
        command = referee.state.command(self.seat)
        index, choices = self._choices(referee.state)
        command.cards = (*command.cards[:index], choices[Flank(action.args[0])], *command.cards[index + 1 :])
        open_command(referee, command)

    def explain(self, state: State, action: Action) -> Refused | None:
        return _refuse_section(state, tuple(self._choices(state)[1])) if action.verb == CHOOSE else None
