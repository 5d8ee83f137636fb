"""Offers, boards, results and the dialogs around them."""
