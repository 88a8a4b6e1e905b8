import asyncio
import itertools
from collections import defaultdict

import pytest
from sqlalchemy import insert

from bot.adapters.tasks import alongside
from bot.chat import Message, Person, Picture, Place
from bot.delivery import outbox_loop as loop_module
from bot.delivery.outbox_loop import LEASE_SECONDS, OutboxLoop
from bot.delivery.pacing import Pacer
from bot.delivery.parts import Limits
from bot.delivery.platform import MessageGone, Rejected, TryLater, Unreachable
from bot.service import Service
from bot.store.database import Database, Unavailable
from bot.store.outbox import Outgoing
from bot.store.schema import outbox
from tests.bot.chat_table import fresh_database
from tests.rigs.hosts import outgoing_waiting
from tests.rigs.scripts import queue
from tests.rigs.sheets import note

A, B = Place("test", "a"), Place("test", "b")


class Notebook:
    """A platform that writes down what it is asked to do, and fails as it is told."""

    name, limits, pacer = "test", Limits(200, 200, len), Pacer()

    def __init__(self):
        self.done = defaultdict(list)
        self.failures = defaultdict(list)
        self.gates = {}
        self._ids = itertools.count(1)

    async def private_place(self, person):
        return Place("test", person.id, private=True)

    async def post(self, to, part, *, nonce, silent):
        await self._do(to, "post", part.text)
        return str(next(self._ids))

    async def edit(self, to, message_id, part):
        await self._do(to, f"edit {message_id}", part.text)

    async def strip(self, to, message_id):
        await self._do(to, f"strip {message_id}")

    async def delete(self, to, message_id):
        await self._do(to, f"delete {message_id}")

    async def tell_speaker(self, to, parts):
        return False

    async def _do(self, to, *words):
        chat = to.place.chat
        await (self.gates[chat].wait() if chat in self.gates else asyncio.sleep(0))
        if self.failures[chat] and (failure := self.failures[chat].pop(0)):
            raise failure
        self.done[chat].append(" ".join(words))


class Office:
    def __init__(self, location):
        self.now = 1000.0
        self.service = Service(Database.open(location))
        self.platform = Notebook()
        self.done, self.failures = self.platform.done, self.platform.failures
        self.outbox_loop = self.another_loop()

    def another_loop(self):
        return OutboxLoop(self.service, self.platform, lambda: self.now)

    async def send(self, place, *queued):
        await queue(self.service, place, *queued)
        await self.outbox_loop.flush()

    async def wait(self, seconds):
        self.now += seconds
        await self.outbox_loop.flush()

    def close(self):
        self.service.close()
        self.service.transactions.database.close()


@pytest.fixture
def office():
    office = Office(fresh_database())
    yield office
    office.close()


@pytest.fixture
def shared_office(database_url):
    office = Office(database_url)
    yield office
    office.close()


def words(text, **how):
    return Outgoing(Message(text=text), **how)


def table(text):
    return words(text, slot="table:1")


def edit(text):
    return words(text, slot="table:1", edit=True)


async def eventually(condition):
    async with asyncio.timeout(10):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def test_a_new_table_strips_the_old_and_superseded_edits_are_never_sent(shared_office):
    await shared_office.send(A, table("1"), edit("1a"), words("aside"), edit("1b"), table("2"), edit("2a"))

    assert shared_office.done["a"] == ["post 1", "post aside", "edit 1 1b", "post 2", "strip 1", "edit 3 2a"]


async def test_a_table_that_is_gone_is_posted_anew_and_edited_from_then_on(office):
    await office.send(A, table("1"))
    office.failures["a"] = [MessageGone(), None, MessageGone()]

    await office.send(A, edit("1a"))
    await office.send(A, edit("1b"))

    assert office.done["a"] == ["post 1", "post 1a", "edit 2 1b"]


async def test_an_edit_may_outgrow_its_message_and_shrink_again(office):
    long = f"{'x' * 150}\n{'y' * 150}"
    for outgoing in (table("short"), edit(long), edit("short again")):
        await office.send(A, outgoing)

    assert office.done["a"][1:] == [
        f"post {'x' * 150}",
        f"post {'y' * 150}",
        "delete 1",
        "edit 3 short again",
        "delete 2",
    ]


async def test_a_failing_place_keeps_its_order_backs_off_and_holds_up_no_other(shared_office):
    office = shared_office
    office.failures["a"] = [TryLater("outage"), TryLater("outage"), TryLater("429", seconds=30)]
    await office.send(A, words("first"), words("second"))
    await office.send(B, words("elsewhere"))
    assert (office.done["a"], office.done["b"]) == ([], ["post elsewhere"])

    left = []
    for seconds in (0.4, 0.1, 0.9, 0.1, 29):
        await office.wait(seconds + 0.001)
        left.append(len(office.failures["a"]))
    assert (left, office.done["a"]) == ([2, 1, 1, 0, 0], [])

    await office.wait(1)
    assert office.done["a"] == ["post first", "post second"]


async def test_a_retry_does_not_repeat_the_parts_that_arrived(office):
    office.failures["a"] = [None, TryLater("429", seconds=1)]

    await office.send(A, words(f"{'x' * 150}\n{'y' * 150}"))
    await office.wait(1)

    assert office.done["a"] == [f"post {'x' * 150}", f"post {'y' * 150}"]


async def test_a_dead_chat_is_not_retried_and_works_again_when_it_is_back(office):  # D-19
    await office.send(A, table("1"))
    office.failures["a"] = [Unreachable("kicked")]
    await office.send(A, table("2"))
    assert await outgoing_waiting(office.service) == 0

    await office.send(A, edit("2a"))

    assert office.done["a"] == ["post 1", "post 2a"]


async def test_a_secret_goes_to_its_person_or_nowhere(office):
    north, south = Person("test", "north", "north"), Person("test", "south", "south")
    secret = Message(text="your hand", secret=True)
    office.failures["south"] = [Unreachable("closed")]

    await office.send(
        A, Outgoing(secret, to=north), Outgoing(secret, to=south), Outgoing(secret), words("play on")
    )

    assert office.done == {"north": ["post your hand"], "a": ["post play on"]}


@pytest.mark.parametrize("picture", [Picture("test.note", b"not a sheet", "Picture of a map"), note()])
async def test_a_picture_that_cannot_be_drawn_or_sent_leaves_the_words(office, picture):
    office.failures["a"] = [Rejected("no photos")] if picture == note() else []

    await office.send(A, Outgoing(Message(text="Your turn", picture=picture)))

    (sent,) = office.done["a"]
    assert sent.startswith("post Your turn\nPicture of a map\nA picture or file is missing")


async def test_a_message_that_is_unreadable_or_trips_our_code_does_not_block_its_place(office):
    office.failures["a"] = [KeyError()] * 5
    await queue(office.service, A, words("trips"))
    row = {"platform": "test", "place_id": 1, "letter": b"\xc1", "attempts": 0, "not_before": 0}
    await office.service.transactions.transact(lambda tx: tx.connection.execute(insert(outbox), row))
    await office.send(A, words("next"))

    for _ in range(4):
        await office.wait(60)

    assert office.done["a"] == ["post next"]


async def test_several_loops_share_the_outbox_and_send_each_message_once(shared_office):  # DB-9
    places = [Place("test", str(number)) for number in range(8)]
    for place in places:
        await queue(shared_office.service, place, *(words(str(number)) for number in range(5)))

    await asyncio.gather(*(shared_office.another_loop().flush() for _ in range(3)))

    assert shared_office.done == {place.chat: [f"post {number}" for number in range(5)] for place in places}


async def test_a_dead_process_is_taken_over_when_its_lease_runs_out(shared_office):
    office = shared_office
    await queue(office.service, A, words("first"), words("second"))
    now = office.now
    (stale,) = await office.service.transactions.transact(
        lambda tx: tx.deliveries.claim("test", now, now + LEASE_SECONDS, busy=[], limit=1)
    )

    await office.wait(LEASE_SECONDS - 1)
    assert office.done["a"] == []
    office.failures["a"] = [TryLater("429", seconds=5)]
    await office.wait(1)
    # Had it only been slow, it could no longer move the message.
    await office.service.transactions.transact(lambda tx: tx.deliveries.hold([stale], now + 1000))
    await office.wait(5)
    assert office.done["a"] == ["post first", "post second"]


async def test_a_slow_send_keeps_its_lease_and_holds_up_no_other_place(shared_office):
    office = shared_office
    office.platform.gates["a"] = asyncio.Event()
    async with alongside(office.outbox_loop.run()):
        await queue(office.service, A, words("slow"))
        for round in range(1, 4):
            await queue(office.service, B, words("quick"))
            await eventually(lambda round=round: len(office.done["b"]) == round)
            office.now += 0.6 * LEASE_SECONDS
        await asyncio.wait_for(office.another_loop().flush(), 5)
        office.platform.gates["a"].set()

    assert office.done["a"] == ["post slow"]


async def test_a_message_in_hand_at_shutdown_is_handed_back(office, monkeypatch):
    monkeypatch.setattr(loop_module, "_SHUTDOWN_SECONDS", 0.01)
    office.platform.gates["a"] = asyncio.Event()
    await queue(office.service, A, words("stuck"))
    await queue(office.service, B, words("quick"))
    async with alongside(office.outbox_loop.run()):
        await eventually(lambda: office.done["b"])

    office.platform.gates["a"].set()
    await office.another_loop().flush()

    assert office.done["a"] == ["post stuck"]


async def test_the_terminal_takes_its_own_messages_once(shared_office):
    await queue(shared_office.service, A, table("1"), edit("1a"), edit("1b"))
    await queue(shared_office.service, B, words("elsewhere"))

    def take():
        queued = shared_office.service.transactions.database.run(lambda tx: tx.deliveries.take(A))
        return [outgoing.message.text for outgoing in queued]

    assert (take(), take(), await outgoing_waiting(shared_office.service)) == (["1", "1b"], [], 1)


async def test_an_outage_of_the_database_is_logged_once(office, monkeypatch, caplog):
    tries = []

    def down(work):
        tries.append(work)
        raise Unavailable("the disk is full")

    monkeypatch.setattr(loop_module, "POLL_SECONDS", 0.001)
    monkeypatch.setattr(office.service.transactions.database, "run", down)
    async with alongside(office.outbox_loop.run()), asyncio.timeout(20):
        while len(tries) < 5:  # noqa: ASYNC110
            await asyncio.sleep(0.001)

    assert [record.getMessage() for record in caplog.records] == [
        "Messages wait for the database: the disk is full"
    ]
