"""Fuzzes every reader of users' files and messages, and fails if an input meets a fault."""

import ast
import tempfile
from pathlib import Path

import click

from tests.robustness.fuzz.running import run
from tests.robustness.fuzz.target import targets

PATIENCE = 300


@click.command(help=__doc__)
@click.argument("count", type=click.IntRange(min=1), default=100_000)
@click.option("--seed", default=0, help="Another seed gives other inputs.")
@click.option("--only", default="", metavar="WORD", help="Only the kinds that hold this word.")
@click.option("--again", type=click.File(encoding="ascii"), help="Try an input that a run kept.")
def main(count, seed, only, again):
    with tempfile.TemporaryDirectory() as folder:
        if again:
            kind, given = ast.literal_eval(again.read())
            print(targets()[kind].attempt(given, Path(folder)))
            return
        chosen = [target for kind, target in targets().items() if only in kind]
        if not chosen:
            raise click.UsageError(f"The kinds are: {'; '.join(targets())}.")
        tallies = []
        for target, share in zip(chosen, _shares(count, chosen), strict=True):
            tallies.append(run(target, share, seed, Path(folder), PATIENCE))
            _report(target, tallies[-1])
    faults = sum(len(tally.faults) for tally in tallies)
    print(
        f"{sum(tally.stages.total() for tally in tallies):,} inputs,",
        f"{sum(len(tally.distinct) for tally in tallies):,} distinct, {faults} faults,",
        f"{sum(tally.seconds for tally in tallies):.0f} CPU-seconds.",
    )
    raise SystemExit(int(faults > 0))


def _shares(count, chosen):
    shares = [int(count * each.share / sum(each.share for each in chosen)) for each in chosen]
    return [shares[0] + count - sum(shares), *shares[1:]]


def _report(target, tally):
    stages = ", ".join(f"{tally.stages[stage]:,} {stage}" for stage in target.stages)
    print(f"{target.kind}: {tally.stages.total():,} inputs ({len(tally.distinct):,} distinct)")
    print(f"  {stages}; {tally.seconds:.0f} CPU-seconds, at most {tally.slowest:.1f}", flush=True)
    for fault in tally.faults.values():
        kept = ascii((target.kind, fault.given))
        handle, path = tempfile.mkstemp(prefix="cardwright-fuzz-", suffix=".txt")
        with open(handle, "w", encoding="ascii") as file:
            file.write(kept)
        print(f"FAULT: {fault.place}\n{fault.report}\n  python -m {__package__} --again {path}\n")


if __name__ == "__main__":
    main()
