import asyncio

import pytest

from bot.ai.workers.queue import DEEPEST_FOR_A_SERVER, FairQueue, QueueFull, Requester


async def queued(queue, claims, served):
    async def search(requester):
        async with queue.turn(requester):
            served.append(requester.person)
            await asyncio.sleep(0)

    tasks = [asyncio.create_task(search(requester)) for requester in claims]
    await asyncio.sleep(0)
    return tasks


async def test_servers_take_turns_and_so_do_the_people_in_each():
    queue, served = FairQueue(1), []
    claims = [Requester("big", "a")] * 4 + [Requester("big", "b"), Requester("small", "c")]
    async with queue.turn(Requester()):
        tasks = await queued(queue, claims, served)
    await asyncio.gather(*tasks)
    assert "".join(served) == "acbaaa"


async def test_one_server_cannot_fill_the_queue():
    queue = FairQueue(1)
    async with queue.turn(Requester()):
        tasks = await queued(queue, [Requester("big", "a")] * DEEPEST_FOR_A_SERVER, [])
        with pytest.raises(QueueFull):
            await queue.turn(Requester("big", "b")).__aenter__()
        assert queue.has_room("small")
    await asyncio.gather(*tasks)
    assert queue.depth == 0


@pytest.mark.parametrize("already_called", [False, True])
async def test_a_cancelled_search_gives_up_its_place(already_called):
    queue, served = FairQueue(1), []
    async with queue.turn(Requester()):
        first, second = await queued(queue, [Requester(1, "a"), Requester(2, "b")], served)
        if not already_called:
            first.cancel()
    first.cancel()
    await asyncio.wait_for(second, 60)
    assert served == ["b"]


async def test_other_work_waits_for_live_games_and_leaves_them_a_worker():
    queue, served = FairQueue(2), []

    async def study():
        async with queue.turn(Requester(1, "study"), live=False):
            served.append("study")

    async with queue.turn(Requester(), live=False):
        studying = asyncio.create_task(study())
        await asyncio.gather(*await queued(queue, [Requester(1, "move")] * 2, served))
    await studying
    assert served == ["move", "move", "study"]


async def test_one_person_cannot_fill_a_servers_share_with_hints():
    queue = FairQueue(1)

    async def hint(person):
        async with queue.turn(Requester(1, person), live=False):
            return person

    async with queue.turn(Requester()):
        hints = [asyncio.create_task(hint(person)) for person in "aaaab"]
        await asyncio.sleep(0)
    *served, refused, other = await asyncio.gather(*hints, return_exceptions=True)
    assert (served, type(refused), other) == (["a"] * 3, QueueFull, "b")
