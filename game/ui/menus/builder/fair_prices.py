"""The fair prices that the army builder shows. Each is worked out off the drawing thread when it is first wanted."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from game.files.armies.wargear import Option
from game.model.profiles import Profile
from game.pricing.formula import fair_price
from game.pricing.options import fair_option_price
from game.text.quantities import fair_price_text
from game.ui.background_tasks import in_background


class FairPrices:
    def __init__(self, profiles: tuple[Profile, ...]) -> None:
        self._profiles = profiles
        self._prices: dict[Profile | Option, Future[int]] = {}

    def of(self, item: Profile | Option) -> int | None:
        """The fair price, or None until it is known."""
        if item not in self._prices:
            self._prices[item] = in_background(self._work_for(item))
        return self._prices[item].result() if self._prices[item].done() else None

    def _work_for(self, item: Profile | Option) -> Callable[[], int]:
        if isinstance(item, Profile):
            return partial(fair_price, item)
        return partial(fair_option_price, item, self._profiles)

    def note(self, item: Profile | Option) -> str:
        """The fair price as a label, or nothing if it is the item's own."""
        fair = self.of(item)
        return fair_price_text(fair) if fair and fair != item.points else ""
