"""The command line."""

import argparse
import re
from pathlib import Path

import race
from race.cases import Maker
from race.suites import Suites
from race.table import setup

RIVALS = ["quantecon", "mdpsolver"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=race.__doc__)
    option = parser.add_argument
    option("suites", nargs="*", default=["discounted"], help="discounted, average, prism, settings, threads, again")
    option("--only", default="", metavar="REGEX", help="the models whose names match, as 'maze|queue$'")
    option("--seed", type=int, default=0, help="draws the families' parameters and the random numbering")
    option("--scale", type=float, default=1, help="multiplies the number of transitions, roughly")
    option("--discount", type=float, help="in place of each family's own")
    option("--corpus", type=Path, metavar="FOLDER", help="PRISM explicit models and their expected.json")
    option("--least-states", type=int, default=30_000, metavar="N", help="leaves out the corpus's smaller models")
    option("--limit", type=float, default=60, help="seconds for a peer's solve")
    option("--rival", choices=RIVALS, help="the only one in the discounted suite")
    option("--howard", type=Path, default=race.ROOT / "howard", help="the launcher, for prism and settings")
    args = parser.parse_intermixed_args()
    launcher = args.howard.absolute()
    maker, rivals = Maker(args.seed, args.scale, args.discount), [args.rival] if args.rival else RIVALS
    suites = Suites(launcher, maker, re.compile(args.only).search, args.limit, rivals)
    tables = {
        "discounted": suites.discounted(),
        "average": suites.average(),
        "prism": suites.prism(args.corpus, args.least_states),
        "settings": suites.settings(),
        "threads": suites.threads(),
        "again": suites.again(),
    }
    if not tables.keys() >= set(args.suites):
        parser.error(f"the suites are {', '.join(tables)}")
    if "prism" in args.suites and not args.corpus:
        parser.error("the suite prism needs --corpus")
    if args.discount is not None and not 0 < args.discount < 1:
        parser.error("the discount must be above 0 and below 1")
    print(setup())
    print(f"Seed {args.seed}, scale {args.scale:g}, discount {args.discount or 'by family'}.", flush=True)
    for suite in args.suites:
        for table in tables[suite]:
            print(table, flush=True)


main()
