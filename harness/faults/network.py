"""Injects faults into the requests between the bot and one platform."""

import asyncio
from contextlib import contextmanager

from aiohttp import web

from harness.faults.waiting import until

TRANSIENT_FAULTS = ("429", "5xx", "dropped request", "lost answer")


class FaultyNetwork:
    def __init__(self, name, dice, tally, rate_limit):
        self.fault_rate = 0.0
        """The share of requests and deliveries that meet with a fault."""
        self.is_down = False
        self.timeouts_due = 0
        """This many of the next writes get no response."""
        self.after_next_write = None
        """Called once, between making the next write and answering it."""
        self.faulted = set()
        """Every part of the path of every request that met a fault."""
        self._is_silent = False
        self._sockets = set()
        self._name = name
        self._dice = dice
        self._tally = tally
        self._rate_limit = rate_limit

    def should_fail(self):
        return self._dice.random() < self.fault_rate

    @contextmanager
    def failing(self):
        """Every request gets a 503, while the sockets that are open go on working."""
        self.is_down = True
        try:
            yield
        finally:
            self.is_down = False

    @contextmanager
    def silent(self):
        """The sockets stay open but answer nothing, while the API works. They end up dropped."""
        self._is_silent = True
        for transport in self._sockets:
            transport.pause_reading()
        try:
            yield
        finally:
            self._is_silent = False
            for transport in list(self._sockets):
                transport.abort()

    async def _carry_socket(self, request, proceed):
        if self._is_silent:
            return web.Response(status=503)
        self._sockets.add(transport := request.transport)
        try:
            return await proceed()
        finally:
            self._sockets.discard(transport)

    async def intercept(self, request, proceed):
        if request.path.startswith("/socket") and not self.is_down:
            return await self._carry_socket(request, proceed)
        is_write = request.method == "PATCH" or any(
            part in request.path for part in ("/messages", "/respond/", "/chat.", "/views.")
        )
        if self.is_down:
            fault = "outage"
        elif is_write and self.timeouts_due:
            self.timeouts_due -= 1
            fault = "time-out"
        elif (is_write or request.path.endswith("/callback")) and self.should_fail():
            fault = self._dice.choice(TRANSIENT_FAULTS)
        else:
            response = await proceed()
            if is_write and self.after_next_write:
                callback, self.after_next_write = self.after_next_write, None
                callback()
            return response
        self.faulted.update(request.path.split("/"))
        response = await self._inject(fault, request, proceed)
        if fault != "outage":
            self._tally[f"{self._name}: {fault}"] += 1
        return response

    async def _inject(self, fault, request, proceed):
        transport = request.transport
        if fault == "429":
            return self._rate_limit(1)
        # A 5xx or a timeout says nothing of whether the request took effect.
        is_in_doubt = fault in {"5xx", "time-out"}
        if fault == "lost answer" or (is_in_doubt and self._dice.random() < 0.5):
            await proceed()
        if fault in {"5xx", "outage"}:
            status = 503 if fault == "outage" else self._dice.choice((500, 502, 503))
            return web.Response(status=status, text="<h1>Something went wrong</h1>")
        if transport and fault == "time-out":
            await until(transport.is_closing, "the bot gives up on a request")
        elif transport:
            transport.abort()
            await asyncio.sleep(0)
        return web.Response()
