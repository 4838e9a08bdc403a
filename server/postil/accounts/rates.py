"""Rate limits. They count by account or name, never by address, which a lab shares."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete

from postil.core.db import db, now, writing
from postil.core.errors import RateLimitedError
from postil.core.ids import digest
from postil.models.accounts import RateCounter


@dataclass(frozen=True)
class Rate:
    what: str
    most: int
    window: timedelta

    def spend(self, who: str) -> None:
        """Counts one attempt, or refuses it. Call it outside `writing()`, so that it still
        counts when the attempt fails."""
        counter = db.session.get(RateCounter, self._key(who))
        if counter is None or counter.count < self.most or counter.expires_at <= now():
            counter = self.add(who, 1)
            if counter.count <= self.most:
                return
        raise self.refusal(counter.expires_at - now())

    def add(self, who: str, count: int) -> RateCounter:
        with writing(RateCounter):
            db.session.execute(delete(RateCounter).where(RateCounter.expires_at <= now()))
            counter = db.session.get(RateCounter, self._key(who))
            if counter is None:
                counter = RateCounter(key=self._key(who), count=0, expires_at=now() + self.window)
                db.session.add(counter)
            counter.count += count
        return counter

    def forget(self, who: str) -> None:
        with writing(RateCounter):
            db.session.execute(delete(RateCounter).where(RateCounter.key == self._key(who)))

    def refusal(self, wait: timedelta) -> RateLimitedError:
        seconds = max(1, round(wait.total_seconds()))
        when = f"{seconds} seconds" if seconds < 120 else f"{round(seconds / 60)} minutes"
        return RateLimitedError(f"Too many {self.what}. Try again in {when}.", seconds)

    def _key(self, who: str) -> str:
        # Hashed, since people type passwords into the name field.
        return digest(f"{self.what}:{who}")


EVERYONE = ""

SIGN_INS = Rate("wrong passwords", 10, timedelta(minutes=5))
PAIRINGS = Rate("extensions asking to connect", 300, timedelta(minutes=5))
PAIRING_CODES = Rate("pairing codes tried", 30, timedelta(minutes=5))
