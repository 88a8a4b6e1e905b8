"""Emptying the outbox for one platform: each place in order, and no place waiting for another."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.delivery.parts import Part, parts_of
from bot.delivery.platform import Address, DeliveryFailed, Moved, Platform, Rejected, TryLater, Unreachable
from bot.delivery.send_one import Progress, SendOne
from bot.delivery.threads import address_of, open_thread
from bot.service import Service
from bot.store.database import Transaction, Unavailable
from bot.store.deliveries import Claim, Deliveries
from bot.store.places import StoredPlace

log = logging.getLogger(__name__)

T = TypeVar("T")

# A dead process holds a place up for this long. A living one renews its leases.
LEASE_SECONDS = 10.0
# Messages written by other processes are noticed this often.
POLL_SECONDS = 1.0
_PLACES_AT_ONCE = 200
_SHUTDOWN_SECONDS = 5
_LONGEST_BACK_OFF = 60
# An outage is waited out however long it lasts, but a message that trips our own code is given up.
_TRIES_AFTER_A_FAULT = 5
_REMEMBERED_SENDS = 10_000


@dataclass(frozen=True)
class _Round:
    claim: Claim
    task: "asyncio.Task[None]"


def back_off(attempt: int) -> float:
    return float(min(_LONGEST_BACK_OFF, 0.25 * 2 ** min(attempt, 16)))


def _note_loss(tx: Transaction, place_id: int) -> None:
    stored = tx.places.get(tx.places.get(place_id).record.parent or place_id, lock=True)
    stored.record.unposted = True
    tx.places.save(stored)


class OutboxLoop:
    def __init__(self, service: Service, platform: Platform, clock: Callable[[], float] = time.time) -> None:
        self._service = service
        self._platform = platform
        self._clock = clock
        self._wake = asyncio.Event()
        self._rounds: dict[int, _Round] = {}
        # The messages whose leases are to be renewed. The lock keeps a renewal from undoing a back-off.
        self._leased: set[int] = set()
        self._leases = asyncio.Lock()
        self._renewed = 0.0
        self._progress: dict[str, Progress] = {}

    async def run(self) -> None:
        """Deliver until cancelled, then finish or hand back the messages in hand."""
        self._service.transactions.listeners.append(self._wake.set)
        try:
            starting, in_outage = True, False
            while True:
                self._wake.clear()
                try:
                    if starting:
                        await self._store(lambda store: store.release_all(self._platform.name))
                        starting = False
                    await self._renew()
                    pause, in_outage = await self._dispatch(), False
                except Unavailable as error:
                    # Once, since the log may be on the very disk that is full.
                    if not in_outage:
                        log.warning("Messages wait for the database: %s", error)
                    pause, in_outage = POLL_SECONDS, True
                except Exception:
                    log.exception("The outbox cannot be read")
                    pause = POLL_SECONDS
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(pause):
                        await self._wake.wait()
        finally:
            self._service.transactions.listeners.remove(self._wake.set)
            await self._wind_down()

    async def flush(self) -> None:
        """Deliver all that is due now, and return."""
        while True:
            self._wake.clear()
            await self._dispatch()
            if not (self._rounds or self._wake.is_set()):
                return
            await self._wake.wait()

    async def _dispatch(self) -> float:
        """Set out with every message that is due. Returns the seconds until another may be."""
        platform, now, busy = self._platform.name, self._clock(), list(self._rounds)

        def claim(tx: Transaction) -> tuple[list[tuple[Claim, StoredPlace, Address]], float | None]:
            claims = tx.deliveries.claim(
                platform, now, now + LEASE_SECONDS, busy=busy, limit=_PLACES_AT_ONCE - len(busy)
            )
            places = [tx.places.get(each.place_id) for each in claims]
            addresses = [address_of(tx, stored) for stored in places]
            return list(zip(claims, places, addresses, strict=True)), tx.deliveries.next_due(platform, now)

        claimed, due = await self._service.transactions.transact(claim)
        for each, stored, address in claimed:
            self._leased.add(each.id)
            carrying = asyncio.create_task(self._carry(each, stored, address))
            self._rounds[each.place_id] = _Round(each, carrying)
        return POLL_SECONDS if due is None else min(POLL_SECONDS, due - self._clock())

    async def _renew(self) -> None:
        now = self._clock()
        if self._leased and now - self._renewed > LEASE_SECONDS / 4:
            async with self._leases:
                claims = [each.claim for each in self._rounds.values() if each.claim.id in self._leased]
                await self._store(lambda store: store.hold(claims, now + LEASE_SECONDS))
            self._renewed = now

    async def _carry(self, claim: Claim, stored: StoredPlace, address: Address) -> None:
        try:
            await self._attempt(claim, stored, address)
        except Exception as error:
            # The lease runs out, and the message is taken up again with its progress.
            unforeseen = not isinstance(error, Unavailable)
            log.warning(
                "The fate of message %s could not be stored: %s", claim.id, error, exc_info=unforeseen
            )
        finally:
            self._leased.discard(claim.id)
            del self._rounds[claim.place_id]
            self._wake.set()

    async def _attempt(self, claim: Claim, stored: StoredPlace, address: Address) -> None:
        slot: Sequence[str] = ()
        # Handed back, since a newer edit may supersede it by then.
        if not claim.outgoing.to and (seconds := self._platform.pacer.seconds_until_room(address.place)):
            return await self._postpone(claim, seconds)
        try:
            if stored.record.unopened:
                address = await open_thread(
                    self._service, self._platform, stored, address, tried_before=claim.attempt > 1
                )
            slot = await (await self._send_one(claim, address)).run()
        except TryLater as failure:
            seconds = failure.seconds or back_off(claim.attempt)
            log.warning("Message %s waits %.1f s: %s", claim.id, seconds, failure)
            return await self._postpone(claim, seconds)
        except Moved as moved:
            await self._service.move_chat(address.place.platform, address.place.chat, moved.chat)
            self._progress.pop(claim.outgoing.nonce, None)
            return await self._postpone(claim, 0)
        except DeliveryFailed as failure:
            level = logging.WARNING if isinstance(failure, Rejected) else logging.INFO
            log.log(level, "Message %s for place %s is dropped: %s", claim.id, claim.place_id, failure)
            await self._tell_of_loss(claim, address)
        except Exception:
            log.exception("Message %s could not be delivered", claim.id)
            if claim.attempt < _TRIES_AFTER_A_FAULT:
                return await self._postpone(claim, back_off(claim.attempt))
        await self._store(lambda store: store.finish(claim, slot))
        self._progress.pop(claim.outgoing.nonce, None)
        return None

    async def _send_one(self, claim: Claim, address: Address) -> SendOne:
        outgoing = claim.outgoing
        if outgoing.to:
            await self._platform.pacer.turn()
            address = Address(await self._platform.private_place(outgoing.to), address.say)
        if outgoing.message.secret and not address.place.private:
            raise Unreachable("it is secret, and the place is not private")
        if len(self._progress) > _REMEMBERED_SENDS:
            del self._progress[next(iter(self._progress))]
        progress = self._progress.setdefault(outgoing.nonce, Progress())
        return SendOne(self._platform, self._service.draw, address, outgoing, claim.slot, progress)

    async def _tell_of_loss(self, claim: Claim, address: Address) -> None:
        """Whoever has just spoken there is told. Failing that, whoever speaks there next."""
        outgoing = claim.outgoing
        if outgoing.to or outgoing.message.secret:
            return

        async def parts() -> list[Part]:
            if outgoing.edit:
                return []
            return await parts_of(outgoing.message, self._platform.limits, self._service.draw, address.say)

        with contextlib.suppress(DeliveryFailed):
            if await self._platform.tell_speaker(address, parts):
                return
        await self._service.transactions.transact(lambda tx: _note_loss(tx, claim.place_id))

    async def _postpone(self, claim: Claim, seconds: float) -> None:
        self._leased.discard(claim.id)
        async with self._leases:
            await self._store(lambda store: store.hold([claim], self._clock() + seconds))

    async def _wind_down(self) -> None:
        if self._rounds:
            await asyncio.wait([each.task for each in self._rounds.values()], timeout=_SHUTDOWN_SECONDS)
        if unfinished := list(self._rounds.values()):
            for each in unfinished:
                each.task.cancel()
            await asyncio.wait([each.task for each in unfinished])
            await self._store(lambda store: store.hold([each.claim for each in unfinished], 0))

    async def _store(self, work: Callable[[Deliveries], T]) -> T:
        return await self._service.transactions.transact(lambda tx: work(tx.deliveries))
