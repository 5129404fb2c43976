"""A countdown as data: the time left, and the moment since which it has been running."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Clock:
    length: int
    left: float
    running_since: float | None

    @classmethod
    def start(cls, seconds: int, now: float) -> "Clock":
        return cls(seconds, seconds, now)

    @property
    def deadline(self) -> float | None:
        return None if self.running_since is None else self.running_since + self.left

    @property
    def running(self) -> bool:
        return self.running_since is not None

    def remaining(self, now: float) -> float:
        elapsed = 0.0 if self.running_since is None else max(0.0, now - self.running_since)
        return max(0.0, self.left - elapsed)

    def stopped(self, now: float) -> "Clock":
        return Clock(self.length, self.remaining(now), None)

    def resumed(self, now: float) -> "Clock":
        return Clock(self.length, self.remaining(now), now)

    def set_back(self, seconds: float) -> "Clock":
        """The same countdown, once the server's time has been set back."""
        return self if self.running_since is None else Clock(self.length, self.left, self.running_since - seconds)

    def run_out(self) -> "Clock":
        return Clock(self.length, 0.0, None)
