"""The error that stops the `mancala` command."""


class OperatorError(Exception):
    """Something the operator must put right. Its text is one sentence, naming the setting."""
