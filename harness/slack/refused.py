"""How the loopback server says no."""

from dataclasses import dataclass, field


@dataclass
class Refused(Exception):
    error: str
    details: list[str] = field(default_factory=list)
    status: int = 200
    retry_after: int | None = None
