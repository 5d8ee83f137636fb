"""Names the idea behind a move, by reading its line of play beside a worse one."""
