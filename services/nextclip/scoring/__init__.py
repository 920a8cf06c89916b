"""Where the fan-out runs: on threads or on Ray. There is no maths here."""
