"""The settings that a searching process needs."""

from dataclasses import dataclass
from pathlib import Path

from bot.ai import endgames
from bot.ai.compile_cache import damaged_code, use_cache


@dataclass(frozen=True, slots=True)
class SearchConfig:
    cache_dir: Path
    endgame_seeds: int = endgames.DEFAULT_SEEDS

    def apply(self) -> None:
        """Make these the settings of this process. Call it before the first search."""
        global _current  # noqa: PLW0603 - jobs arrive without settings
        use_cache(self.cache_dir)
        _current = self

    @property
    def tables(self) -> dict[str, int]:
        """How many seeds each endgame table holds, by its name."""
        return {name: kind.seeds(self.endgame_seeds) for name, kind in endgames.TABLES.items()}

    def has_table(self, game: str) -> bool:
        return endgames.is_ready(self.cache_dir, self.tables[game], game)

    def prepare_table(self, game: str, progress: endgames.Progress | None = None) -> None:
        endgames.prepare(self.cache_dir, self.tables[game], game, progress)

    def damaged_files(self) -> list[Path]:
        """The cache's files that will be made again because they are damaged. This only reads."""
        damaged = damaged_code(self.cache_dir)
        for name, seeds in self.tables.items():
            path = endgames.table_path(self.cache_dir, seeds, name)
            if path.exists() and not self.has_table(name):
                damaged.append(path)
        return damaged


_current: SearchConfig | None = None


def current_config() -> SearchConfig:
    assert _current is not None, "call SearchConfig.apply first"
    return _current
