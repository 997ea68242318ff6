"""`steadfast join`: takes a seat at a battle on a server, or watches it."""

import argparse
import json
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

from game.cli.argument_types import secret_word
from game.cli.side_options import player_name
from game.files.armies.reader import load_army
from game.files.errors import printable
from game.files.saves.save_file import write_save
from game.i18n import tr
from game.match.seats import ComputerSeat
from game.model.profiles import Army
from game.net.client.client import Client, News
from game.net.client.headless import play_to_the_end
from game.net.client.link import Dropped
from game.net.denials import Denied
from game.net.invitations import Access, BadInvitation, Invitation, read_invitation
from game.net.messages import ChatLine, Welcome
from game.players.bot_loader import BotFailed
from game.players.registry import HUMAN, PLAYER_NAMES, check_bots
from game.text.scenarios.results import result_text


def configure(parser: argparse.ArgumentParser) -> None:
    invitation_help = tr("the invitation, or - to read it from standard input")
    parser.add_argument("invitation", type=secret_word, metavar="INVITATION", help=invitation_help)
    player_help = tr(
        "any of {names}, or path/to/bot.py:ClassName ({default})", names=", ".join(PLAYER_NAMES), default=HUMAN
    )
    parser.add_argument("--player", type=player_name, default=HUMAN, metavar="P", help=player_help)
    parser.add_argument("--army", metavar="A", help=tr("the army to choose, if the battle is in its lobby"))
    parser.add_argument("--name", default="", metavar="NAME", help=tr("what the others see you called"))
    parser.add_argument("--save", type=Path, metavar="FILE", help=tr("where to save the finished battle"))
    parser.add_argument("--json", action="store_true", help=tr("print the result as JSON"))


def run(args: argparse.Namespace) -> int:
    try:
        invitation = read_invitation(args.invitation)
        army = load_army(args.army) if args.army else None
        if args.player == HUMAN and not (args.json and invitation.access is Access.WATCH):
            return _in_the_window(args, invitation, army)
        check_bots([args.player])
        with closing(Client(invitation, args.name)) as client:
            return _with_no_window(args, client, army)
    except (BadInvitation, BotFailed, Denied) as problem:
        print(problem, file=sys.stderr)
        return 1


def _in_the_window(args: argparse.Namespace, invitation: Invitation, army: Army | None) -> int:
    # These bring in pygame, which a computer player has no need of.
    from game.ui.launch import launch
    from game.ui.menus.network.lobby import join_battle

    return launch(partial(join_battle, invitation=invitation, name=args.name, army=army, save_as=args.save))


def _with_no_window(args: argparse.Namespace, client: Client, army: Army | None) -> int:
    seat = ComputerSeat(args.player) if client.invitation.access is Access.SEAT else None
    if not seat:
        print(tr("This invitation is for watching, so it can give no orders."), file=sys.stderr)
    play_to_the_end(client, seat, army, _Commentary().tell)
    save = client.save()
    if args.save:
        write_save(args.save, save)
    battle, events = save.record.battle(), len(save.record.events)
    assert battle.result
    if args.json:
        print(json.dumps({"winner": battle.result.winner, "score": battle.score, "events": events}))
    else:
        print(printable(result_text(battle, battle.result)))
    return 0


class _Commentary:
    """Prints the chat, and each time that the connection comes or goes."""

    def __init__(self) -> None:
        self._dropped = False

    def tell(self, news: News) -> None:
        match news:
            case ChatLine():
                someone = tr("A watcher") if news.side is None else tr("Side {side}", side=news.side + 1)
                print(tr("{name}: {text}", name=news.name or someone, text=news.text), file=sys.stderr)
            case Dropped() if news.denial.passes and not self._dropped:
                self._dropped = True
                print(news.denial, tr("Trying again."), file=sys.stderr)
            case Welcome() if self._dropped:
                self._dropped = False
                print(tr("Connected."), file=sys.stderr)
