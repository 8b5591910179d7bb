"""Writes into the user's directories, replacing and deleting only what this program wrote."""
