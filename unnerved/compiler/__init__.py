"""Compiles the parts from source. It needs Node.js, so the wheel ships its output instead."""
