"""Reads a message's content as Discord's apps would, and refuses markup that nobody meant."""

import re

from bot.chat.text import Moment

_BOARD = re.compile(r"\n```\n(.*)\n```\Z", re.DOTALL)
_TOKEN = re.compile(
    r"""
      \\(?P<escaped>[^0-9A-Za-z\s])
    | \*\*(?P<bold>(?:\\.|[^\\])+?)\*\*(?!\*)
    | ``[ ](?P<fenced>(?:(?!``).)+?)[ ]``(?!`)
    | `(?P<code>[^`]+)`(?!`)
    | \[(?P<label>[^\]\\]+)\]\(<https://[^>\s]+>\)
    | <(?P<url>https://[^>\s]+)>
    | <@(?P<user>\d+)>
    | <\#(?P<channel>\d+)>
    | <t:(?P<time>\d+):f>
    | (?P<stray>
          [*_`] | ~~ | \|\| | \[.*\]\( | <[@\#:/a-z] | @everyone | @here
        | https?:// | discord\.gg/ | :\w+:
        | ^[ ]*(?:\#{1,3}[ ] | -\#[ ] | [-+][ ] | >+[ ] | \d+[.)][ ])
      )
    """,
    re.VERBOSE | re.MULTILINE,
)


def split_board(content):
    """The words, and the text board under them if there is one."""
    board = _BOARD.search(content)
    return (content[: board.start()], board[1]) if board else (content, None)


def read(content, name_of=str):
    """`name_of` gives the name of a person or a channel from its id."""

    def shown(token):
        text = token[token.lastgroup]
        match token.lastgroup:
            case "stray":
                raise AssertionError(f"Discord would read {text!r} as markup in {content!r}")
            case "bold":
                return read(text, name_of)
            case "fenced":
                return text.replace("\u200b", "")
            case "user":
                return f"@{name_of(int(text))}"
            case "channel":
                return f"#{name_of(int(text))}"
            case "time":
                return Moment(int(text)).text
        return text

    return _TOKEN.sub(shown, content)
