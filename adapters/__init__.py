"""Translation between the outside world and the bot: no rules, no SQL, no wording."""

import bot  # noqa: F401 - it installs the hook that serves this package's old names too
