"""Writes a list's presentation dates as iCalendar (RFC 5545)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from urllib.parse import quote

from icalendar import Calendar, Event, Timezone, TimezoneStandard, vDuration, vText

REFRESH_INTERVAL = timedelta(hours=1)
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# Some calendar apps read a description as HTML, and others would show "&lt;" as it stands.
# Look-alike brackets are text in both.
_INERT_BRACKETS = str.maketrans("<>", "‹›")


@dataclass(frozen=True, slots=True)
class Presentation:
    uid: str
    day: date
    title: str
    authors: list[str]
    presenter: str | None
    url: str


class _Text(vText):
    """The library's own escaping turns the start of TeX such as \\Nabla into a line break."""

    def to_ical(self) -> bytes:
        return re.sub(r"[\\;,]", r"\\\g<0>", self).replace("\n", "\\n").encode()


def write_calendar(name: str, presentations: Iterable[Presentation], now: datetime) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Postil//Reading list//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    # The standard's names, and the older ones that Apple, Google and Outlook read.
    calendar.add("name", _text(name))
    calendar.add("x-wr-calname", _text(name))
    calendar.add("refresh-interval", vDuration(REFRESH_INTERVAL), {"VALUE": "DURATION"})
    calendar.add("x-published-ttl", vDuration(REFRESH_INTERVAL))
    # RFC 5545 requires a component, and a list may have no dates. A time zone shows as nothing.
    calendar.add_component(_utc())
    for presentation in presentations:
        calendar.add_component(_event(presentation, now))
    feed: bytes = calendar.to_ical()
    return feed


def _utc() -> Timezone:
    rule = TimezoneStandard()
    rule.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001  (the standard wants no zone here)
    rule.add("tzoffsetfrom", timedelta(0))
    rule.add("tzoffsetto", timedelta(0))
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(rule)
    return zone


def _event(presentation: Presentation, now: datetime) -> Event:
    presenter = presentation.presenter
    event = Event()
    event.add("uid", presentation.uid)
    event.add("dtstamp", now)
    event.add("dtstart", presentation.day)
    event.add("dtend", presentation.day + timedelta(days=1))
    event.add("summary", _text(presentation.title + (f" ({presenter})" if presenter else "")))
    event.add("description", _description(presentation))
    event.add("url", quote(presentation.url, safe=":/%[]"))
    # A talk is not the whole day, so it must not show the subscriber as busy.
    event.add("transp", "TRANSPARENT")
    return event


def _description(presentation: Presentation) -> vText:
    lines = [
        f"Presented by {presentation.presenter}" if presentation.presenter else "",
        ", ".join(presentation.authors),
        presentation.url,
    ]
    return _Text("\n".join(_one_line(line) for line in lines if line).translate(_INERT_BRACKETS))


def _text(value: str) -> vText:
    return _Text(_one_line(value))


def _one_line(value: str) -> str:
    return _BREAKS.sub(" ", value).strip()
