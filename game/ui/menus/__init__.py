"""The screens outside a battle: the main menu, set-up, loading and the army builder."""
