"""Slow work is done outside the transaction."""

import asyncio
from contextlib import closing

import pytest

from bot.chat import File, Place, Request
from bot.workers.jobs import MOST_JOBS_A_CHAT, JobWorker, outcome_here
from bot.workers.process import Worker
from tests.bot.chat_table import Chat
from tests.rigs.hosts import ROOT

CONVOY = (ROOT / "core/m44/scenarios/convoy.toml").read_bytes()
REAL_OUTCOME = JobWorker.outcome
ELSEWHERE = Place("terminal", "elsewhere")


def request(chat, text, file=None, place=None, **more):
    upload = File("cards.txt", file) if file else None
    return Request(person=chat.person("north"), place=place or chat.place, text=text, upload=upload, **more)


class Gate:
    """Holds every job until it is opened."""

    def __init__(self, monkeypatch):
        self.reached, self.open, self.jobs = asyncio.Event(), asyncio.Event(), 0

        async def outcome(_, job, chat):
            self.jobs += 1
            self.reached.set()
            await self.open.wait()
            return outcome_here(job)

        monkeypatch.setattr(JobWorker, "outcome", outcome)


@pytest.mark.parametrize(
    ("before", "command", "file"),
    [
        ((), "/deck add mine", b"Ace\nKing"),
        (("/new toy marathon opponent=computer",), "/hint", None),
        (("/new toy marathon opponent=computer", "/cancel"), "/export", None),
        (("/new m44 convoy opponent=south",), "/replay", None),
        ((), "/scenarios", CONVOY),
        (("/new fof",), "/mission_log download", None),
        (("/campaign tour opponent=computer", "/resign"), "/campaign diary", None),
    ],
    ids=["deck", "hint", "export", "replay", "scenario", "download", "diary"],
)
async def test_the_chat_is_answered_while_a_job_runs(toy, monkeypatch, before, command, file):
    chat, gate = Chat(), Gate(monkeypatch)
    for text in before:
        chat.do("north", text)
    slow = asyncio.create_task(chat.service.answer(request(chat, command, file)))
    await asyncio.wait_for(gate.reached.wait(), 30)

    assert (await chat.service.answer(request(chat, "/roll 2d6"))).ok

    assert not slow.done()
    gate.open.set()
    assert (await slow).ok and gate.jobs == 1


async def test_a_command_checks_again_after_its_job_and_a_repeated_delivery_stores_once(monkeypatch):
    chat, gate = Chat(), Gate(monkeypatch)
    asked = [request(chat, "/deck add mine", b"Ace", id=delivery) for delivery in "112"]
    replies = asyncio.gather(*map(chat.service.answer, asked))
    while gate.jobs < 3:
        await gate.reached.wait()
        gate.reached.clear()
    gate.open.set()

    assert [reply.refusal for reply in await replies] == ["", "", "name-taken"]
    chat.collect()
    assert len(chat.public) == 1


async def test_a_chat_with_a_full_queue_is_refused_and_others_are_not(monkeypatch):
    chat = Chat()
    monkeypatch.setattr(Worker, "jobs_of", lambda _, key: MOST_JOBS_A_CHAT * (key == chat.place.chat_key))

    assert (await chat.service.answer(request(chat, "/deck add mine", b"Ace"))).refusal == "chat-busy"
    assert (await chat.service.answer(request(chat, "/deck add mine", b"Ace", ELSEWHERE))).ok


async def test_another_process_gives_results_and_refusals_and_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(JobWorker, "outcome", REAL_OUTCOME)
    chat = Chat()
    with closing(chat.service) as service:
        assert (await service.answer(request(chat, "/deck add mine", b"Ace"))).ok
        assert (await service.answer(request(chat, "/deck add other", b"\x01\x02"))).refusal == "bad-file"

        service._jobs.worker.seconds = 1e-6
        long_list = b"".join(b"card %d\n" % number for number in range(2000))
        assert (await service.answer(request(chat, "/deck add late", long_list))).refusal == "too-slow"
    assert [deck["name"] for deck in Chat(chat.url).do("north", "/deck list").data["decks"]][-1] == "mine"


async def test_a_replys_picture_is_drawn_in_its_chats_turn():
    chat = Chat()
    chat.do("north", "/new m44 convoy opponent=south")

    reply = await chat.service.answer(request(chat, "/map"))

    assert reply.messages[0].picture.chat == chat.place.chat_key
