"""Steps that several tests take."""

from fnmatch import fnmatch


async def start_game(world, channel="general"):
    """Alice, as South, is to move against Bob."""
    (offer,) = await world.command("alice", "challenge", channel, user="bob", side="south")
    (board,) = await world.press("bob", offer, "Accept")
    return board


def requests(world, method, path):
    return [r for r in world.env.http_requests if r.method == method and fnmatch(r.path, path)]


def uploads(world):
    bodies = [request.json for request in world.env.http_requests]
    return [body for body in bodies if isinstance(body, dict) and body.get("attachments")]
