"""Join codes: forty random bits, in an alphabet that survives being read aloud or retyped."""

import random
import re

from bot.games.typed import fold
from bot.service.refusals import MalformedCode

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 8

_LOOKALIKES = str.maketrans("OIL", "011", " -ー")


def new_code(dice: random.Random) -> str:
    return "".join(dice.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    code = fold(typed).strip("`").upper().translate(_LOOKALIKES)
    if not re.fullmatch(f"[0-9A-Z]{{{LENGTH}}}", code):
        raise MalformedCode(typed)
    return code


def spelt(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"
