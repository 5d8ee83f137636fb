"""What a feature declares, and the whole bot's declarations gathered for the framework."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVarTuple

from bot.chat.actions import DISMISS, GO, PREFIX, RUN, Action, AnyAction, Press
from bot.chat.answers import Answer
from bot.chat.delivery.game_screens import GameScreens
from bot.chat.delivery.scheduler import Job, PlatformJob
from bot.chat.parsing.command import Command
from bot.chat.screen import Button, Home, Screen
from bot.chat.settings import Setting
from bot.service.people import Visitor
from bot.service.refusals import Refusal
from bot.service.repository import Listener
from bot.service.service import Service

Ts = TypeVarTuple("Ts")
Handler = Callable[..., Awaitable[Answer]]
Route = tuple[AnyAction, Handler]


def route(action: Action[*Ts], handler: Callable[[Any, *Ts], Awaitable[Answer]]) -> Route:
    """Pair an action with its handler. mypy checks the handler's arguments against its fields."""
    return action, handler


@dataclass(frozen=True, slots=True)
class Topic:
    """A page of help."""

    key: str
    """Buttons carry it, so it never changes."""
    title: str


@dataclass(frozen=True, slots=True)
class Feature:
    commands: Mapping[Topic, Sequence[Command]]
    """Those that platforms and help list. Discord allows the whole bot 25."""
    routes: Sequence[Route]
    shortcuts: Sequence[Command] = ()
    """Commands that are only typed, since each also has a button."""
    groups: Mapping[str, str] = field(default_factory=dict)
    """The description of each first word that several commands share."""
    settings: Sequence[Setting] = ()
    jobs: Sequence[Job | PlatformJob] = ()
    listeners: Sequence[Listener] = ()


class Features:
    """Every feature's declarations, in the order given."""

    def __init__(
        self,
        features: Sequence[Feature],
        game_screens: GameScreens,
        home: Callable[[Service, Visitor], Awaitable[Home]],
        greeting: Callable[[], Screen],
    ) -> None:
        self.game_screens, self.home, self.greeting = game_screens, home, greeting
        self.topics: dict[Topic, list[Command]] = {}
        for feature in features:
            for topic, commands in feature.commands.items():
                self.topics.setdefault(topic, []).extend(commands)
        self.commands = {each.name: each for listed in self.topics.values() for each in listed}
        self.shortcuts = {each.name: each for f in features for each in f.shortcuts}
        typed = self.commands | self.shortcuts
        self._pages = {name for name, command in typed.items() if command.is_page}
        self.groups = {name: text for f in features for name, text in f.groups.items()}
        self.routes = dict(each for f in features for each in f.routes)
        self.settings = {each.name: each for f in features for each in f.settings}
        self.jobs = [each for f in features for each in f.jobs]
        self.listeners = [each for f in features for each in f.listeners]
        self.actions = {each.name: each for each in (*self.routes, RUN, GO, DISMISS)}

    def read(self, control: str) -> Press:
        return Press.read(control, self.actions)

    def is_page(self, line: str) -> bool:
        """Whether this command, which may end with a game's number, only shows a screen."""
        return re.sub(" #[0-9]+$", "", line) in self._pages

    def link(self, label: str, target: str) -> Button:
        """A button that runs a command, or that has `target` as its id if it is one."""
        if target.startswith(PREFIX):
            return Button(target, label)
        return (GO if self.is_page(target) else RUN).button(label, target)

    def action_of(self, control: str) -> AnyAction | None:
        """A control's action, for an adapter that must choose how to acknowledge its press."""
        try:
            return self.read(control).action
        except Refusal:
            return None
