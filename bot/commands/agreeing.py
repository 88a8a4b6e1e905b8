"""`/agree`: the answer to a proposal, to a seat that someone else gave you, or to a challenge."""

from bot.commands.accepting import answer_invitation
from bot.commands.call import Call, whole_number
from bot.commands.challenge_answers import answer_challenge, answer_which, challenges_for
from bot.commands.command import Command, Heading, Param
from bot.commands.proposals import answer_proposal
from bot.store.challenges import CHALLENGE_MARK
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def agree(call: Call) -> None:
    """A button's second word says what it answers. A typed answer is to the nearest open question."""
    agreed = call.choice(call.words[0] if call.words else "yes", ("yes", "no")) == "yes"
    subject = call.words[1].lower() if call.words[1:] else ""
    if subject.startswith(CHALLENGE_MARK):
        return answer_challenge(call, whole_number(subject.removeprefix(CHALLENGE_MARK)), agreed=agreed)
    if subject == "game":
        return answer_invitation(call, call.table, agreed=agreed)
    table = call.find_table()
    playing = table if table and not table.over and table.seating.side_of(call.person) else None
    if subject or (playing and playing.record.proposal):
        return answer_proposal(call, call.table, agreed=agreed)
    if playing and playing.seating.has_yet_to_accept(call.person):
        return answer_invitation(call, playing, agreed=agreed)
    if offers := challenges_for(call, agreed=agreed):
        # In the middle of a game, he may have meant a proposal that has lapsed.
        sure = len(offers) == 1 and playing is None
        return (
            answer_challenge(call, offers[0].id, agreed=agreed)
            if sure
            else answer_which(call, offers, agreed=agreed)
        )
    if table is None:
        raise Refused(phrase("No proposal or challenge is waiting for your answer."), id="not-asked")
    return answer_proposal(call, table, agreed=agreed)


COMMANDS = (
    Command(
        "agree",
        phrase("Answer another player's proposal or challenge"),
        Heading.GROUP,
        agree,
        [Param("answer", phrase("Whether you agree"), choices=("yes", "no"))],
    ),
)
