"""`/health` and Prometheus `/metrics` over HTTP. Neither tells of any one game or person."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from bot.chat import Reply, Request
from bot.service import Service
from bot.store.database import Unavailable
from bot.store.health import Health, read_health, try_writing

log = logging.getLogger(__name__)

_DATABASE_SECONDS = 5
_CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"


class _ErrorCount(logging.Handler):
    def __init__(self, registry: CollectorRegistry) -> None:
        super().__init__(logging.ERROR)
        self._errors = Counter("fieldpost_errors", "Errors written to the log", registry=registry)

    def emit(self, record: logging.LogRecord) -> None:
        self._errors.inc()


class Monitor:
    def __init__(self, service: Service, connected: Callable[[], Mapping[str, bool]]) -> None:
        """`connected` tells, for each platform of this process, whether updates can reach it."""
        self._service = service
        self._connected = connected
        self._latest: Health | None = None
        self._database_works = False
        self._workers_respond = True
        self._registry = CollectorRegistry()
        self._requests = Counter(
            "fieldpost_requests", "Commands and presses", ("platform", "outcome"), registry=self._registry
        )
        self._seconds = Histogram(
            "fieldpost_request_seconds", "Time until stored or refused", registry=self._registry
        )
        self._errors = _ErrorCount(self._registry)
        ProcessCollector(registry=self._registry)
        self._registry.register(self)

    async def serve(self, host: str, port: int) -> None:
        """Until cancelled. Play does not depend on it, so a port that is taken is only logged."""
        application = web.Application()
        application.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        server = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        await server.setup()
        self._service.watchers.append(self._count)
        logging.getLogger().addHandler(self._errors)
        try:
            await web.TCPSite(server, host, port).start()
            log.info("Health and metrics are on %s:%s", host, port)
            await asyncio.Event().wait()
        except OSError as error:
            log.warning("No health or metrics: %s. Give this process its own METRICS_LISTEN.", error.strerror)
        finally:
            self._service.watchers.remove(self._count)
            logging.getLogger().removeHandler(self._errors)
            await server.cleanup()

    def collect(self) -> Iterator[Metric]:
        up = GaugeMetricFamily("fieldpost_up", "Whether each part works", labels=["part"])
        for part, works in self._parts().items():
            up.add_metric([part], works)
        yield up
        if health := self._latest:
            queued = GaugeMetricFamily("fieldpost_letters_waiting", "Unsent messages", labels=["platform"])
            for platform in sorted({*self._connected(), *health.outgoing_waiting}):
                queued.add_metric([platform], health.outgoing_waiting.get(platform, 0))
            yield queued
            yield GaugeMetricFamily(
                "fieldpost_timers_late_seconds", "How overdue the oldest timer is", health.timers_late_seconds
            )
            yield CounterMetricFamily("fieldpost_games_opened", "Games ever opened", health.games_opened)
            yield CounterMetricFamily("fieldpost_faults", "Faults in our own code", health.faults)

    def _count(self, request: Request, reply: Reply, seconds: float) -> None:
        self._requests.labels(request.place.platform, "ok" if reply.ok else "refused").inc()
        self._seconds.observe(seconds)

    def _parts(self) -> dict[str, bool]:
        return {"database": self._database_works, "workers": self._workers_respond, **self._connected()}

    async def _health(self, _: web.Request) -> web.Response:
        await self._examine()
        parts = self._parts()
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        await self._examine()
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": _CONTENT_TYPE})

    async def _examine(self) -> None:
        self._workers_respond, _ = await asyncio.gather(
            self._service.workers_respond(), self._ask_the_database()
        )

    async def _ask_the_database(self) -> None:
        transactions = self._service.transactions
        health, works = None, False
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_DATABASE_SECONDS):
                health = await transactions.transact(
                    lambda tx: read_health(tx.connection, transactions.clock())
                )
                await transactions.transact(lambda tx: try_writing(tx.connection, transactions.clock()))
                works = True
        self._latest, self._database_works = health, works
