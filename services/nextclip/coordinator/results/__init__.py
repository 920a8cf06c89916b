"""Work on the whole pool for events, audits and advice."""
