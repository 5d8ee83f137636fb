"""Setting the app up: credentials, the manifest, OAuth and the checks of `doctor`."""
