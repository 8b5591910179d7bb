"""The command-line program, which builds, serves and installs Unnerved. Browsers never load it."""
