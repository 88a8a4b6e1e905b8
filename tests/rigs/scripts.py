"""Putting chosen messages and replies in the bot's way, to test an adapter apart from any game."""

from bot.chat import Reply
from bot.store.outbox import Outgoing


async def queue(service, place, *queued):
    def add(tx):
        stored = tx.places.enter(place, "en")
        for outgoing in queued:
            tx.outbox.add(stored.id, place.platform, outgoing)

    await service.transactions.transact(add)
    service.transactions.announce_outgoing()


async def post(host, place, message, **how):
    await queue(host.service, place, Outgoing(message, **how))
    await host.settle()


def answer_with(host, *messages, **more):
    """From now on the service gives this reply. Returns the list of the requests that it gets."""
    requests = []

    async def answer(request):
        requests.append(request)
        return Reply(messages=list(messages), **more)

    host.service.answer = answer
    return requests
