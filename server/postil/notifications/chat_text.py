"""Writes a post for each chat service, in which people's words can only be words."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import quote

from postil.core.validation import one_line
from postil.models.notifications import ChatService

MOST_PAPERS = 10
_MOST_LENGTH = 1900  # Discord takes 2,000, and the others more.
_SUPPRESS_EMBEDS = 4
# "@channel", ":emoji:" and "https://" act only as long as nothing stands after their sign.
_SIGNS = re.compile(r"[@:](?=\S)")
_MARKDOWN = re.compile(r"[\\`*_~|\[\]#$<>]")


class PostedPaper(NamedTuple):
    heading: str  # written once over the papers that share it
    text: str
    url: str


@dataclass(frozen=True)
class Post:
    """Every line must begin with Postil's own words, where a name could begin a heading or list."""

    id: str
    url: str  # for what does not fit
    opening: str = ""
    papers: Sequence[PostedPaper] = ()
    total: int = 0


def payload(service: ChatService, post: Post) -> dict[str, Any]:
    match service:
        case "slack":
            text = _text(post, _without_html)
            return {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
        case "discord":
            text = _text(post, _without_markdown)
            return {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        case "mattermost":
            # It reads Slack's <!channel> before it reads Markdown, so a backslash would not do.
            return {"text": _text(post, lambda words: _without_markdown(_without_html(words)))}
        case "matrix":
            return {"msgtype": "m.notice", "body": _text(post, str), "m.mentions": {}}


def _without_html(words: str) -> str:
    return html.escape(words, quote=False)


def _without_markdown(words: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", words)


def _text(post: Post, escape: Callable[[str], str]) -> str:
    def plain(words: str) -> str:
        return escape(_SIGNS.sub("\\g<0>\u200b", one_line(words)))

    lines, heading, shown = [plain(post.opening)] if post.opening else [], None, 0
    for paper in post.papers[:MOST_PAPERS]:
        more = [plain(paper.heading)] if paper.heading != heading else []
        more += [f"• {plain(paper.text)}", _link(paper.url)]
        if len("\n".join([*lines, *more, _link(post.url)]).encode("utf-16")) > 2 * _MOST_LENGTH:
            break
        lines, heading, shown = lines + more, paper.heading, shown + 1
    if shown < post.total:
        lines.append(f"And {post.total - shown:,} more: {_link(post.url)}")
    return "\n".join(lines)


def _link(url: str) -> str:
    return quote(url, safe=":/%[]")
