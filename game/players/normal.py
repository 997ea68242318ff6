from game.players.random_player import RandomPlayer


class Normal(RandomPlayer):
    pass
