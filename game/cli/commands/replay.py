"""The `replay` command, which shows a saved battle, prints it, or plays its orders again."""

import argparse
import sys
from itertools import islice
from pathlib import Path

import msgspec

from game.campaign.files.save_file import is_campaign_save, read_campaign_save
from game.cli.argument_types import positive_int
from game.files.errors import BadFile, printable
from game.files.saves.save_file import Save, read_save
from game.i18n import tr, tr_plural
from game.model.record import RULES, Record
from game.rules.replay_verification import Difference, verify_record
from game.text.lists import join_with_commas
from game.text.log.events import describe_event
from game.text.log.transcript import transcript
from game.text.refusals import explain


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("save", type=Path, metavar="SAVE", help=tr("a saved battle, or a campaign's save"))
    parser.add_argument(
        "--battle", type=positive_int, metavar="N", help=tr("which of a campaign's finished battles (the last)")
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--text", action="store_true", help=tr("print the battle as prose"))
    instead.add_argument("--json", action="store_true", help=tr("print one JSON event a line"))
    instead.add_argument("--verify", action="store_true", help=tr("play its orders again, and compare what happens"))


def run(args: argparse.Namespace) -> int:
    if is_campaign_save(args.save):
        save = _battle_of_campaign(args.save, args.battle)
    elif args.battle:
        print(tr("--battle goes only with a campaign's save."), file=sys.stderr)
        return 2
    else:
        save = read_save(args.save)
    if args.verify:
        return _verify(args.save, save.record)
    if args.json:
        sys.stdout.buffer.write(msgspec.json.Encoder().encode_lines(save.record.events))
    elif args.text:
        print(*map(printable, transcript(save.record)), sep="\n")
    else:
        # These bring in pygame, which the other forms have no need of.
        from game.ui.battle.start import open_replay
        from game.ui.launch import launch

        return launch(lambda window: open_replay(window, save))
    return 0


def _battle_of_campaign(path: Path, number: int | None) -> Save:
    campaign = read_campaign_save(path)
    fought = [each for each, battle in enumerate(campaign.battles, 1) if battle]
    if (number := number or max(fought, default=0)) in fought and (save := campaign.past_battle(number - 1, path)):
        return save
    numbers = tr("Give --battle one of: {numbers}.", numbers=join_with_commas(map(str, fought)))
    cause = tr("the campaign has no such finished battle")
    raise BadFile.at(path, "", cause, numbers if fought else tr("Fight one to its end first."))


def _verify(path: Path, record: Record) -> int:
    difference = verify_record(record)
    if record.rules != RULES:
        notice = tr("The rules have changed since this battle began, so its orders need not give the same battle now.")
        print(notice, file=sys.stderr if difference else sys.stdout)
    if difference:
        print(printable(f"{path}: {_describe(difference, record)}"), file=sys.stderr)
        print(tr("The save still opens and replays as it was played."), file=sys.stderr)
        return 1
    print(
        tr_plural(
            "The same battle: {count} order gave the same {events} events.",
            "The same battle: {count} orders gave the same {events} events.",
            len(record.orders),
            events=len(record.events),
        )
    )
    return 0


def _describe(difference: Difference, record: Record) -> str:
    order = difference.order
    if difference.refusal:
        return tr("order {order}: the rules now refuse it: {reason}", order=order, reason=explain(difference.refusal))
    battle = next(islice(record.battles(), difference.event, None))
    recorded, replayed = (
        describe_event(event, battle).text if event else tr("Nothing more happens.")
        for event in (difference.recorded, difference.replayed)
    )
    return tr(
        'order {order}: at event {event} the save has "{recorded}" and the rules give "{replayed}"',
        order=order,
        event=difference.event + 1,
        recorded=recorded,
        replayed=replayed,
    )
