from datetime import UTC, date, datetime

from hypothesis import given, settings
from hypothesis import strategies as st
from icalendar import Calendar

from postil.lists.calendar import Presentation, write_calendar

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def feed(name="Reading group", title="A paper", authors=(), presenter=None):
    talk = Presentation("uid", date(2026, 2, 28), title, list(authors), presenter, "http://lab/p/1")
    return write_calendar(name, [talk], NOW)


def only_event(data):
    (event,) = Calendar.from_ical(data).walk("VEVENT")
    return event


def test_a_presentation_is_an_all_day_event_that_names_its_presenter():
    event = only_event(feed(title="稀疏模型, revisited; again", presenter="Zoë"))

    assert event["summary"] == "稀疏模型, revisited; again (Zoë)"
    assert (event.start, event.end) == (date(2026, 2, 28), date(2026, 3, 1))
    assert event["transp"] == "TRANSPARENT"


def test_a_list_with_no_dates_has_a_component_but_no_event():
    (zone,) = Calendar.from_ical(write_calendar("Empty", [], NOW)).subcomponents

    assert (zone.name, zone.to_tz(lookup_tzid=False).utcoffset(NOW).seconds) == ("VTIMEZONE", 0)


def test_tex_in_a_title_is_not_read_as_a_line_break():
    assert rb"SUMMARY:$\\Nabla \\nu$" in feed(title=r"$\Nabla \nu$")


def test_html_cannot_reach_the_description_which_some_apps_render():
    event = only_event(feed(authors=['<a href="javascript:go()">Ada</a>'], presenter="<b>Bo</b>"))

    assert "<" not in event["description"]
    assert "Ada" in event["description"]


PIECES = st.sampled_from(["\r\n", "\n", "\r", "\u2028", "\\", "END:VEVENT", "BEGIN:VALARM", "é文"])
TEXTS = st.lists(PIECES | st.text(max_size=30), max_size=8).map("".join)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(TEXTS)
def test_no_text_adds_a_property_or_overruns_a_line(text):
    data = feed(name=text, title=text, authors=[text], presenter=text)

    def names(data):
        return [line.split(b":")[0] for line in data.splitlines() if not line.startswith(b" ")]

    assert names(data) == names(feed())
    assert all(len(line) <= 75 and line.decode() for line in data.splitlines())
