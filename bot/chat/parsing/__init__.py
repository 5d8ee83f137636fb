"""Reading typed words as a command's arguments."""
