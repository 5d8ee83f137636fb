"""The `mancala` command, which wires everything together."""
