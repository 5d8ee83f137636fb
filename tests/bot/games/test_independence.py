"""Adding a game touches only its own files and the catalogues."""

import grimp

from bot.games.catalogue import GAMES

OWN_NAMES = {*GAMES, "rows", "sowing"}
"""A game's files are under its name, and what several share is under `rows` or `sowing`."""
HOUSE_RULES = {"bot.games.sowing.rulesets", "bot.chat.games.sowing.words"}
"""Any screen may list house rules."""


def is_a_games_own(module):
    return not OWN_NAMES.isdisjoint(module.split("."))


def is_a_catalogue(module):
    return module.endswith(".catalogue") or module == "bot.render.scenes"


def test_only_a_catalogue_imports_a_particular_game():
    graph = grimp.build_graph("adapters", "bot", "storage", cache_dir=None)
    trespasses = [
        f"{importer} imports {module}"
        for module in sorted(filter(is_a_games_own, graph.modules - HOUSE_RULES))
        for importer in graph.find_modules_that_directly_import(module)
        if not (is_a_games_own(importer) or is_a_catalogue(importer))
    ]
    assert trespasses == [], "ask the position, or the game's notation, presenter or coach"
