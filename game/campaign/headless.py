"""A whole campaign played with no window: two computer players fight, and the quartermaster chooses between battles."""

from game.campaign import quartermaster
from game.campaign.campaign_match import CampaignMatch
from game.campaign.draws import drawn
from game.campaign.progress import Stage
from game.campaign.road import Place
from game.match.match import Match
from game.match.seats import ComputerSeat
from game.rules.engine import Engine, Refused


def play_through(match: CampaignMatch, player: str, enemy: str) -> None:
    while match.stage is not Stage.ENDED:
        take_step(match, player, enemy)


def take_step(match: CampaignMatch, player: str, enemy: str) -> None:
    """Plays the campaign on to its next stage."""
    if match.stage is Stage.MUSTER:
        points = min((place.points for place in match.open_places if place.points), default=None)
        match.change_roster(quartermaster.with_warband(match.roster, match.campaign.fewest, points))
        match.set_out()
        assert not match.why_cannot_set_out
    elif match.stage is Stage.CAMP:
        # Every branch gets its turn, over many runs.
        place = drawn(match.open_places, match.roster.seed, "road", len(match.progress.past))
        match.change_roster(quartermaster.with_gains_picked(match.roster))
        match.change_roster(quartermaster.with_supplies_spent(match.roster, place.points))
        if match.must_forfeit:
            match.forfeit(place)
        elif match.stage is Stage.CAMP:
            _begin(match, place)
    elif match.stage is Stage.BATTLE:
        _fight(match, player, enemy)
    else:
        match.leave_aftermath()


def _begin(match: CampaignMatch, place: Place) -> Engine:
    """Raises Refused if not even one unit fits in the zone."""
    chosen = quartermaster.line_up(match.roster, place.points)
    while len(chosen) > 1:
        try:
            return match.begin_battle(place, chosen)
        except Refused:
            chosen = quartermaster.line_up(match.roster, sum(match.roster.unit_of(id).points for id in chosen) - 1)
    return match.begin_battle(place, chosen)


def _fight(match: CampaignMatch, player: str, enemy: str) -> None:
    engagement, record = match.progress.engagement, match.save.record
    assert engagement and record
    names = (enemy, player) if match.campaign.place(engagement.place).side else (player, enemy)
    engine = Engine.resume(record)
    battle = Match(engine, [ComputerSeat(name) for name in names], match.battle_seed)
    match.follow(engine.record())
    while think := battle.computer_task():
        battle.give(think())
        match.follow(engine.record())
