"""What commands and presses do: each calls the service and picks a screen."""
