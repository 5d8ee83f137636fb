"""Shows a page, such as the leaderboard, as an embed."""

import discord

from adapters.discord import markup
from adapters.discord.syntax import slash_command
from bot.chat.screen import Screen
from bot.chat.text import SmallPrint, Style, Text, Words

LONGEST_TITLE = 256
LONGEST_DESCRIPTION = 4096
LONGEST_FOOTER = 1024
"""Less than Discord allows, so that the parts together stay within its 6,000."""
COLOUR = 0xC8913F


def suits_embed(screen: Screen) -> bool:
    """Whether it is a titled page with no mention or command, as those may fail in an embed."""
    code = (s.text for s in screen.text.spans if isinstance(s, Words) and s.style is Style.CODE)
    return bool(screen.title) and not screen.text.mentions and not any(map(slash_command, code))


def embed_of(screen: Screen, picture: discord.File | None, board: str) -> discord.Embed:
    """Make a page an embed. `board` is the text board, for a figure that has no picture."""
    # Discord's apps differ on markup in a title, so one that needs escaping stays in the text.
    titled = markup.is_plain(screen.title) and markup.length(screen.title) <= LONGEST_TITLE
    text, footer = _split_footer(screen.body if titled else screen.text)
    words = markup.write(text, LONGEST_DESCRIPTION - markup.length(board))
    embed = discord.Embed(
        title=screen.title if titled else None, description=words + board or None, colour=COLOUR
    )
    if footer:
        embed.set_footer(text=markup.shortened(footer, LONGEST_FOOTER))
    return embed.set_image(url=picture.uri) if picture else embed


def _split_footer(text: Text) -> tuple[Text, str]:
    """Split off closing small print as the footer. Any other is full size in an embed."""
    spans, footer = list(text.spans), ""
    while spans and (isinstance(spans[-1], SmallPrint) or spans[-1].text.isspace()):
        footer = spans.pop().text + footer
    body = (Words(each.text) if isinstance(each, SmallPrint) else each for each in spans)
    return Text(tuple(body)), footer.strip()
