"""Everything that gives orders without a person: the computer's levels, the sparring partners and users' bots."""
