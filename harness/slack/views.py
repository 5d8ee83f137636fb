"""What Slack's methods for modals and Home tabs do, and what they refuse."""

import json

from harness.slack.blocks import faults_in
from harness.slack.refused import Refused

TRIGGER_LASTS = 3
DEEPEST_STACK = 3
LARGEST = 250_000
CAPTIONS = ("title", "submit", "close")
FIELDS = {
    "home": {"type", "blocks", "private_metadata", "callback_id"},
    "modal": {"type", "blocks", "private_metadata", "callback_id", *CAPTIONS},
}
LONGEST = {"private_metadata": 3000, "callback_id": 255}


def faults_in_view(view, kind):
    if view.get("type") != kind:
        return [f"the view must be of type {kind}"]
    faults = [f"{kind} has no {name}" for name in set(view) - FIELDS[kind]]
    faults += (f"{name} is too long" for name in LONGEST if len(view.get(name, "")) > LONGEST[name])
    if kind == "modal" and "title" not in view:
        faults.append("modal needs title")
    if "submit" not in view and any(each.get("type") == "input" for each in view.get("blocks", ())):
        faults.append("a view with an input needs submit")
    for name in CAPTIONS:
        caption = view.get(name, {"type": "plain_text", "text": "absent"})
        if caption.get("type") != "plain_text" or not 0 < len(caption.get("text", "")) <= 24:
            faults.append(f"{name} must be plain text of 1 to 24 characters")
    return faults + faults_in(view.get("blocks"), kind)


class ViewApi:
    def __init__(self, server, workspace, faults_here):
        self.server = server
        self.workspace = workspace
        self._faults_here = faults_here
        self.methods = {
            "views.open": self._open,
            "views.push": self._push,
            "views.update": self._update,
            "views.publish": self._publish,
        }

    async def _open(self, body):
        delivery = self._triggered(body)
        view = await self._judged(body, "modal")
        delivery.is_exchanged = True
        return _answer(self.workspace.open_view(delivery.user, delivery.channel, view))

    async def _push(self, body):
        delivery = self._triggered(body)
        view = await self._judged(body, "modal")
        under = self._modal(delivery.view and delivery.view.id)
        if len(under.stack) >= DEEPEST_STACK:
            raise Refused("push_limit_reached")
        delivery.is_exchanged = True
        return _answer(self.workspace.open_view(under.user, under.channel, view, under.stack))

    async def _update(self, body):
        view = await self._judged(body, "modal")
        return _answer(self.workspace.update_view(self._modal(body.get("view_id")).id, view))

    async def _publish(self, body):
        if not self.server.has_home_tab:
            raise Refused("not_enabled")
        view = await self._judged(body, "home")
        user = self.workspace.users.get(body.get("user_id"))
        if user is None:
            raise Refused("invalid_arguments", ["invalid `user_id`"])
        if home := self.workspace.home_of(user):
            return _answer(self.workspace.update_view(home.id, view))
        return _answer(self.workspace.open_view(user.id, self.workspace.direct_with(user).id, view))

    def _triggered(self, body):
        delivery = self.server.deliveries.get(body.get("trigger_id"))
        if delivery is None:
            raise Refused("invalid_trigger_id")
        if delivery.is_exchanged:
            raise Refused("exchanged_trigger_id")
        if self.server.clock() - delivery.made_at > TRIGGER_LASTS:
            raise Refused("expired_trigger_id")
        return delivery

    def _modal(self, view_id):
        view = self.workspace.views.get(view_id)
        if view is None or not view.is_modal:
            raise Refused("not_found")
        return view

    async def _judged(self, body, kind):
        view = body.get("view", {})
        if len(json.dumps(view)) > LARGEST:
            raise Refused("view_too_large")
        if faults := faults_in_view(view, kind) or await self._faults_here(view["blocks"]):
            raise Refused("invalid_arguments", faults)
        return view


def _answer(view):
    return {"view": view.payload}
