"""Sends the log to standard error."""

import logging

from adapters.settings import Settings

OUR_PACKAGES = ("adapters", "bot", "storage")


def start_logging(settings: Settings, least: int = logging.DEBUG) -> None:
    """Libraries stay at warnings whatever the setting, because their debug lines hold tokens."""
    logging.basicConfig(
        level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s %(message)s"
    )
    level = max(least, logging.getLevelNamesMapping()[settings.mancala_log_level.upper()])
    for package in OUR_PACKAGES:
        logging.getLogger(package).setLevel(level)
