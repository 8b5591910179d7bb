"""Cards and panels as plain data, for a given viewer."""
