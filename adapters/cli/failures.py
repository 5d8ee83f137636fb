"""Puts whatever stops the command into one sentence."""

from typer import TyperException

from adapters.errors import OperatorError
from bot.games.errors import RulesError
from storage import errors

FAILURES = (OperatorError, RulesError, errors.StorageError, TyperException)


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
            return f"{path} is not a lost database, so nothing was changed."
        case errors.ForeignDatabase(path):
            return f"{path} is another program's database, so change MANCALA_DATABASE."
        case errors.CannotOpen(path, cause):
            return f"Can't open the database {path} ({cause}), so check MANCALA_DATABASE."
        case errors.CannotCopy(path, cause):
            return f"Can't write the backup {path}: {cause}."
        case errors.DamagedDatabase(path, faults):
            return f"{path} is damaged, so no copy was kept: {'; '.join(faults[:3])}."
    return f"The database failed: {failure}."
