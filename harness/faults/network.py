"""Spoils requests on their way between the bot and one platform."""

import asyncio

from aiohttp import web

from harness.faults.waiting import until

PASSING_FAULTS = ("429", "5xx", "dropped request", "lost answer")


class Weather:
    def __init__(self, name, dice, tally, rate_limit):
        self.roughness = 0.0
        """The share of requests and deliveries that meet with a fault."""
        self.is_down = False
        self.silences = 0
        """So many of the next writes get no answer at all."""
        self.ambush = None
        """Called once, between making the next write and answering it."""
        self.spoilt = set()
        """Every part of the path of every request that was spoilt."""
        self._name = name
        self._dice = dice
        self._tally = tally
        self._rate_limit = rate_limit

    def strikes(self):
        return self._dice.random() < self.roughness

    async def meddle(self, request, proceed):
        is_write = request.method == "PATCH" or any(
            part in request.path for part in ("/messages", "/respond/", "/chat.")
        )
        if self.is_down:
            fault = "outage"
        elif is_write and self.silences:
            self.silences -= 1
            fault = "time-out"
        elif (is_write or request.path.endswith("/callback")) and self.strikes():
            fault = self._dice.choice(PASSING_FAULTS)
        else:
            response = await proceed()
            if is_write and self.ambush:
                ambush, self.ambush = self.ambush, None
                ambush()
            return response
        self.spoilt.update(request.path.split("/"))
        response = await self._spoil(fault, request, proceed)
        if fault != "outage":
            self._tally[f"{self._name}: {fault}"] += 1
        return response

    async def _spoil(self, fault, request, proceed):
        transport = request.transport
        if fault == "429":
            return self._rate_limit(1)
        # A 5xx or a silence says nothing of whether the request took effect.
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
