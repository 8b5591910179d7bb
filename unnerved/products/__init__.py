"""Assembles the compiled parts into the four products."""
