"""Reads a message's content as Discord's apps would, and refuses markup that nobody meant."""

import re

from bot.chat.parsing.durations import countdown
from bot.chat.text import Moment

_BOARD = re.compile(r"(?:\A|\n)```\n((?:(?!```).)*)\n```\Z", re.DOTALL)
_TOKEN = re.compile(
    r"""
      \\(?P<escaped>[^0-9A-Za-z\s])
    | ^```\n(?P<block>(?s:(?!```).)*)\n```$
    | ^-\#[ ](?P<small>.+)
    | \*\*(?P<bold>(?:\\.|[^\\])+?)\*\*(?!\*)
    | ``[ ](?P<fenced>(?:(?!``).)+?)[ ]``(?!`)
    | `(?P<code>[^`]+)`(?!`)
    | \[(?P<label>[^\]\\]+)\]\(<https://[^>\s]+>\)
    | <(?P<url>https://[^>\s]+)>
    | <@(?P<user>\d+)>
    | <\#(?P<channel>\d+)>
    | <t:(?P<time>\d+):f>
    | <t:(?P<deadline>\d+):R>
    | <(?P<command>/mancala(?:[ ][-a-z]+){1,2}):\d+>
    | (?P<stray>
          [*_`] | ~~ | \|\| | \[.*\]\( | <[@\#:/a-z] | @everyone | @here
        | https?:// | discord\.gg/ | :\w+:
        | ^[ ]*(?:\#{1,3}[ ] | -\#[ ] | [-+][ ] | >+[ ] | \d+[.)][ ])
      )
    """,
    re.VERBOSE | re.MULTILINE,
)


def split_board(content):
    """The words, and the text board under them if there is one. It can't tell a table apart."""
    board = _BOARD.search(content)
    return (content[: board.start()], board[1]) if board else (content, None)


def read(content, name_of=str, now=0):
    """`name_of` gives the name of a person or a channel from its id. Deadlines count from `now`."""

    def shown(token):
        text = token[token.lastgroup]
        match token.lastgroup:
            case "stray":
                raise AssertionError(f"Discord would read {text!r} as markup in {content!r}")
            case "bold" | "small":
                return read(text, name_of, now)
            case "fenced" | "block":
                return text.replace("\u200b", "")
            case "user":
                return f"@{name_of(int(text))}"
            case "channel":
                return f"#{name_of(int(text))}"
            case "time":
                return Moment(int(text)).text
            case "deadline":
                return countdown(int(text), now).text
        return text

    return _TOKEN.sub(shown, content)
