"""The colours, shapes, lettering and wood that every picture is made of."""
