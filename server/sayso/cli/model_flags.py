"""The flags of the commands that may call a model."""

from argparse import ArgumentParser, Namespace

from sayso.cli.flags import dollars, duration
from sayso.models import DEFAULT_MODEL, EFFORTS, parse_prices
from sayso.runs.options import DEFAULT_MAX_COST_USD, DEFAULT_TIMEOUT, RunOptions


def add_model(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the model, for sentences that the rules leave open")
    group.add_argument("--model", metavar="NAME", help=f"default: {DEFAULT_MODEL}")
    group.add_argument("--effort", choices=EFFORTS, help="how hard the model thinks")
    group.add_argument(
        "--recompile", "--no-cache", action="store_true", help="ignore what is in the plan cache"
    )
    group.add_argument(
        "--max-cost-usd",
        type=dollars,
        default=DEFAULT_MAX_COST_USD,
        metavar="USD",
        help=f"the most to spend on one test (default: {DEFAULT_MAX_COST_USD:g})",
    )
    group.add_argument(
        "--cost-override", metavar="IN/OUT", help="prices, in dollars per million tokens"
    )
    parser.add_argument(
        "--timeout",
        type=duration,
        default=DEFAULT_TIMEOUT,
        metavar="DURATION",
        help="the time limit for one test, such as 90s (default: 15m)",
    )


def options_of(arguments: Namespace) -> RunOptions:
    """Raises InputError."""
    override = arguments.cost_override
    return RunOptions(
        timeout=arguments.timeout,
        offline=arguments.offline,
        effort=arguments.effort,
        prices=None if override is None else parse_prices(override),
        max_cost_usd=arguments.max_cost_usd,
    )
