"""The settings that a searching process needs."""

from dataclasses import dataclass
from pathlib import Path

from bot.ai.compile_cache import damaged_code, use_cache
from bot.ai.solvers.kalah import endgame


@dataclass(frozen=True, slots=True)
class SearchConfig:
    cache_dir: Path
    endgame_seeds: int = endgame.DEFAULT_SEEDS

    def apply(self) -> None:
        """Call this in a process before it searches."""
        global _current  # noqa: PLW0603 - jobs arrive without settings
        use_cache(self.cache_dir)
        _current = self

    def has_endgames(self) -> bool:
        return endgame.is_ready(self.cache_dir, self.endgame_seeds)

    def damaged_files(self) -> list[Path]:
        """The cache's files that will be made again because they are damaged. This only reads."""
        damaged = damaged_code(self.cache_dir)
        table = endgame.table_path(self.cache_dir, self.endgame_seeds)
        return [*damaged, table] if table.exists() and not self.has_endgames() else damaged


_current: SearchConfig | None = None


def current_config() -> SearchConfig:
    assert _current is not None, "call SearchConfig.apply first"
    return _current
