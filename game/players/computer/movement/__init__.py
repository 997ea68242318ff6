"""How the computer chooses its moves."""
