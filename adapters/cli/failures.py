"""Puts whatever stops the command into one sentence."""

from typer import TyperException

from adapters.errors import OperatorError
from bot.games.errors import RulesError
from storage import errors

FAILURES = (OperatorError, RulesError, errors.StorageError, TyperException)


CURE_FOR_DAMAGE = (
    "To restore it, stop the bot, move it away with any -wal and -shm files, and put a backup in "
    "its place. If you have no backup, move them away and run `mancala start-afresh DATABASE`."
)
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def sentence_for(failure: Exception) -> str:
    return " ".join(_words(failure).split())


def _words(failure: Exception) -> str:
    match failure:
        case RulesError():
            from bot.chat.refusals import explain  # noqa: PLC0415 - slow to import

            return str(explain(failure))
        case TyperException():
            return failure.format_message()
        case errors.StorageError():
            return _about_storage(failure)
    return str(failure)


def _about_storage(failure: errors.StorageError) -> str:
    is_damaged = getattr(failure.__cause__, "sqlite_errorname", "").startswith(_DAMAGE)
    match failure:
        case errors.NewerDatabase(path, found, known):
            return (
                f"The database {path} is from a newer release (format {found}; this one reads up "
                f"to {known}), so upgrade mancala-bot or change MANCALA_DATABASE."
            )
        case errors.LostDatabase(path, how):
            return (
                f"The database {path} {how}. To restore it, delete any -wal and -shm files beside "
                "it and put a backup in its place. To start afresh, with no games or ratings, run "
                f'`mancala start-afresh "{path}"`.'
            )
        case errors.NotLost(path):
            return (
                f"{path} is not empty, so nothing was changed. To replace it, stop the bot and "
                "move it away first, with any -wal and -shm files."
            )
        case errors.ForeignDatabase(path):
            return f"{path} is another program's database, so change MANCALA_DATABASE."
        case errors.CannotOpen(path, cause) if is_damaged:
            return f"{path} is damaged, or is not a database ({cause}). {CURE_FOR_DAMAGE}"
        case errors.CannotOpen(path, cause):
            return f"Can't open the database {path} ({cause}), so check MANCALA_DATABASE."
        case errors.CannotCopy(path, cause):
            return f"Can't write the backup {path}: {cause}."
        case errors.DamagedDatabase(path, faults):
            return f"{path} is damaged, so no copy was kept: {'; '.join(faults[:3])}."
    return f"The database failed: {failure}. {CURE_FOR_DAMAGE if is_damaged else ''}"
