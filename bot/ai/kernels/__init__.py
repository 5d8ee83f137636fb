"""Compiled code. All that it calls or reads stays in here, because this folder keys the cache."""
