"""Putting chosen letters and replies in the bot's way, to test an adapter apart from any game."""

from bot.chat import Reply
from bot.store.outbox import Letter


async def queue(service, place, *letters):
    def add(tx):
        stored = tx.places.enter(place, "en")
        for letter in letters:
            tx.outbox.add(stored.id, place.platform, letter)

    await service.clerk.transact(add)
    service.clerk.announce_letters()


async def post(host, place, message, **how):
    await queue(host.service, place, Letter(message, **how))
    await host.settle()


def answer_with(host, *messages, **more):
    """From now on the service gives this reply. Returns the list of the requests that it gets."""
    requests = []

    async def answer(request):
        requests.append(request)
        return Reply(messages=list(messages), **more)

    host.service.answer = answer
    return requests
