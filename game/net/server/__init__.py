"""The server, which keeps battles on disk and is the only place where their rules run."""
