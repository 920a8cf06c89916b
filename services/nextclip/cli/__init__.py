"""The command line. Modules here import the heavy libraries only inside the command that needs them."""
