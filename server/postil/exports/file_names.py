import re

LONGEST_BYTES = 100
# What Windows, macOS or Obsidian's links forbid.
FORBIDDEN = re.compile(r'[<>:"/\\|?*#^\[\]$\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]')
WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)


def safe_file_name(text: str) -> str:
    name = " ".join(FORBIDDEN.sub(" ", text).split())
    name = name.encode()[:LONGEST_BYTES].decode(errors="ignore").strip(". ")
    return f"_{name}" if WINDOWS_DEVICE.match(name) else name or "untitled"
