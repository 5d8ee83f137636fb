"""Intermedium's words, rules pages and path entry."""
