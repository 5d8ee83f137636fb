"""Starts a post in a forum or media channel, which takes no messages of its own."""

import discord

from adapters.discord.failures import delivering
from adapters.discord.markup import shortened
from adapters.discord.messages import MessageBuilder, Payload, mentions_in
from bot.chat.parsing.command import ROOT
from bot.chat.screen import Screen

LONGEST_TITLE = 100


async def start_post(
    client: discord.Client,
    builder: MessageBuilder,
    forum: discord.ForumChannel,
    screen: Screen,
    allowed: discord.Permissions,
) -> str:
    """Start a post and return its id, which is also that of its first message."""
    words = "".join(span.text for span in screen.text.spans).strip()
    title = shortened(words.partition("\n")[0] or ROOT, LONGEST_TITLE)
    # A post takes no nonce. But a puzzle's title has its date, so a retry can find the first try.
    for post in forum.threads if screen.game is None else ():
        if post.name == title and post.owner_id == forum.guild.me.id:
            return str(post.id)

    async def send(payload: Payload) -> str:
        with delivering(client):
            started = await forum.create_thread(
                name=title,
                content=payload.content,
                embeds=payload.embeds,
                files=payload.files,
                view=payload.view,
                allowed_mentions=mentions_in(screen),
                suppress_embeds=not payload.embeds,
                applied_tags=_tags(forum, allowed),
            )
        return str(started.thread.id)

    return await builder.deliver(screen, send, forum.id, allowed.attach_files, allowed.embed_links)


def _tags(forum: discord.ForumChannel, allowed: discord.Permissions) -> list[discord.ForumTag]:
    """Choose a tag if one is required: the first that names the bot or puzzles, or the first."""
    if not forum.flags.require_tag:
        return []
    usable = [tag for tag in forum.available_tags if allowed.manage_threads or not tag.moderated]
    fitting = [tag for tag in usable if any(word in tag.name.lower() for word in (ROOT, "puzzle"))]
    return (fitting or usable)[:1]
