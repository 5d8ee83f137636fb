"""Works out which command some words mean, and runs it. A doubtful reading is only offered."""

import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import takewhile

from bot.ai.levels import Level
from bot.chat import actions
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.feature import Features
from bot.chat.parsing.command import ROOT, Arguments, Command, UnknownWord, closest, spelling
from bot.chat.parsing.options import Flag
from bot.chat.parsing.synonyms import LONGEST_WORD, meanings, synonyms
from bot.chat.platform import Account, Kind, Word
from bot.chat.text import code
from bot.games.normalise import bare
from bot.language import N_
from bot.service.refusals import HELP, MENU, Refusal, Step, echo

LONGEST_NAME = 4
"""In words, as in `send me a copy`."""
MOST_CORRECTIONS = 3
NEVER_SUGGESTED = "forget-me"

_MOVE = re.compile(r"(pit ?)?[a-i1-9]( [0-9]+| gap)?( ?#[0-9]+)?|[a-g][0-9]{1,2}(?![0-9]).*")
_CODE = re.compile("[0-9a-z]{4}-[0-9a-z]{4}")

_AS_MEANT = "{meant}"
"""The label of a step that runs a corrected command."""


class UnknownCommand(Refusal):
    """The words are no command. `is_misspelt` is False if each is known, but not as combined."""

    def __init__(self, typed: str, suggestion: str | None, *, is_misspelt: bool = True) -> None:
        sentence = N_("I don't know “{typed}”.")
        if suggestion:
            sentence = N_("I don't know “{typed}”. Did you mean `{word}`?")
        super().__init__(sentence, MENU, HELP, typed=echo(typed), word=echo(suggestion or ""))
        self.typed, self.suggestion, self.is_misspelt = typed, suggestion, is_misspelt


Unknown = UnknownCommand | UnknownWord


class Interpreter:
    def __init__(self, features: Features) -> None:
        self._commands = ChainMap(features.commands, features.shortcuts)

    async def run(self, call: Call, words: Sequence[Word]) -> Answer:
        try:
            command, arguments = self.read(words)
            return await command.handler(call, **arguments)
        except (UnknownCommand, UnknownWord) as error:
            await self._offer_correction(call, words, error)
            raise

    async def run_named(self, call: Call, name: str, values: Mapping[str, Word]) -> Answer:
        command = self._commands[name]
        try:
            return await command.handler(call, **command.read_named(values))
        except UnknownWord as error:
            await self._offer_correction(call, _as_words(command, values), error)
            raise

    async def run_line(self, call: Call, line: str) -> Answer:
        """Run the command line that a button carries, in which `@12` is a player's id."""
        words: list[Word] = []
        for word in line.split():
            if re.fullmatch("@[0-9]{1,15}", word):
                player = await call.service.people.member(call.visitor.place, int(word[1:]))
                words.append(Account(player.user, player.name, name_is_a_guess=True))
            else:
                words.append(word)
        return await self.run(call, words)

    def read(self, words: Sequence[Word]) -> tuple[Command, Arguments]:
        if words[1:] and bare(spelling(words[0])) in {ROOT, f"/{ROOT}", "please"}:
            words = words[1:]
        name, rest = self._name_in(words) if words else ("menu", [])
        if rest and not self._commands[name].options and (group := name.rpartition(" ")[0]):
            raise self._unknown_in(group, spelling(rest[0]))
        if name == "play" and _is_move(rest):
            raise UnknownCommand(spelling(words[0]), "move", is_misspelt=False)
        if name in {"play", "challenge", "new"}:
            name, rest = _by_opponent(name, rest)
        return self._commands[name], self._commands[name].read_words(rest)

    def takes_long_text(self, words: Sequence[Word]) -> bool:
        """Whether the command takes a long text. It checks only the name, so its cost is fixed."""
        short = takewhile(lambda word: len(word) <= LONGEST_WORD, map(spelling, words[:2]))
        names = [bare(word).removeprefix("/") for word in short]
        typed = next((name for name in names if name != ROOT), "")
        command = self._commands.get(synonyms().commands.get(typed, typed))
        return command is not None and command.verbatim is not None

    def _name_in(self, words: Sequence[Word]) -> tuple[str, list[Word]]:
        for count in range(min(len(words), LONGEST_NAME), 0, -1):
            typed = bare(" ".join(map(spelling, words[:count]))).removeprefix("/")
            if meant := typed if typed in self._commands else synonyms().commands.get(typed):
                name, *arguments = [meant] if meant in self._commands else meant.split()
                return name, [*arguments, *words[count:]]
        if _is_move(words):
            return "move", list(words)
        raise self._unknown(words)

    def _unknown_in(self, group: str, typed: str) -> UnknownWord:
        """The refusal of a word that names none of a group's commands."""
        known = [name.split()[1] for name in self._commands if name.startswith(f"{group} ")]
        return UnknownWord(typed, closest(typed, known), f"/{ROOT} {group} {'|'.join(known)}")

    def _unknown(self, words: Sequence[Word]) -> UnknownCommand:
        """The refusal, suggesting a command that takes these words or is spelt like the first."""
        first = spelling(words[0])
        for name in ("challenge", "play", "join"):
            with suppress(Refusal):
                arguments = self._commands[name].read_words(words)
                if arguments and (name != "join" or _CODE.fullmatch(bare(first))):
                    return UnknownCommand(first, f"{name} {first}", is_misspelt=False)
        known = {name: name for name in self._commands} | synonyms().commands
        # Short words are too easily like each other.
        meant = known.get(closest(first, (word for word in known if len(word) > 2)) or "")
        return UnknownCommand(first, None if meant == NEVER_SUGGESTED else meant)

    async def _offer_correction(self, call: Call, words: Sequence[Word], error: Unknown) -> None:
        """Add a step that runs what was probably meant, if that fits in a button."""
        meant = self._corrected(words, error)
        if meant and (line := await _as_line(call, meant)):
            error.steps = Step(_AS_MEANT, "{line}"), HELP
            error.facts["line"] = line
            error.facts["meant"] = " ".join(map(spelling, meant))
            if isinstance(error, UnknownCommand) and not error.is_misspelt:
                error.sentence = N_("That isn't a command. Did you mean {word}?")
                error.facts["word"] = code(echo(" ".join(map(spelling, meant))))

    def _corrected(self, words: Sequence[Word], error: Unknown) -> Sequence[Word] | None:
        """The words with suggestions in place of their mistakes, if they can then be read."""
        for _ in range(MOST_CORRECTIONS):
            if (mended := _mended(words, error)) is None:
                return None
            try:
                self.read(words := mended)
            except (UnknownCommand, UnknownWord) as further:
                error = further
            except Refusal:
                return None
            else:
                return words
        return None


def _is_move(words: Sequence[Word]) -> bool:
    return _MOVE.fullmatch(bare(" ".join(map(spelling, words)))) is not None


def _by_opponent(name: str, words: list[Word]) -> tuple[str, list[Word]]:
    """Choose the command by its opponent: `play @bob` challenges, `challenge computer` plays."""
    if any(isinstance(word, Account) for word in words):
        return "challenge", words
    others = [word for word in words if "computer" not in meanings(spelling(word))]
    has_level = any({*meanings(spelling(word))} & {*Level} for word in words)
    return ("play", others) if has_level or others != words else (name, words)


def _as_words(command: Command, values: Mapping[str, Word]) -> list[Word]:
    words: list[Word] = [command.name]
    for option in (each for each in command.options if each.name in values):
        value = values[option.name]
        if isinstance(value, Account) or isinstance(option, Flag):
            words.append(value)
        else:
            words += f"{option.name}:{value}".split()
    return words


def _mended(words: Sequence[Word], error: Unknown) -> list[Word] | None:
    """The words with the error's suggestion in place of the first unknown one, or None."""
    typed, suggestion = bare(error.typed), error.suggestion
    for at, word in enumerate(words if suggestion else ()):
        assert suggestion is not None
        text = bare(spelling(word))
        if text == typed and suggestion.endswith(f" {error.typed}"):
            return [*words[:at], suggestion.split()[0], *words[at:]]
        if isinstance(word, str) and (text == typed or text.endswith((f":{typed}", f"={typed}"))):
            return [*words[:at], *(text.removesuffix(typed) + suggestion).split(), *words[at + 1 :]]
    return None


async def _as_line(call: Call, words: Sequence[Word]) -> str | None:
    """The words as a button carries them, with `@` and a player id for each person."""
    if any(isinstance(word, Account) and word.kind is not Kind.PERSON for word in words):
        return None
    carried = [f"@{(await call.meet(w)).id}" if isinstance(w, Account) else w for w in words]
    line = " ".join(carried)
    room = actions.LONGEST_ID - len(actions.RUN.button("", "").id)
    if "/" in line or not line.isprintable() or len(line.encode()) > room:
        return None
    return line
