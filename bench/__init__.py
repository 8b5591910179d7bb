"""Benchmarks the products in Chromium, against stock Pyodide. Run it with `./dev bench`."""
