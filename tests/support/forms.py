"""Small steps for tests of forms and dialogs."""

from tests.support.browser import serious_violations


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def fill(scope, **values):
    """By label, with underscores for spaces."""
    for label, value in values.items():
        field = scope.get_by_label(label.replace("_", " "), exact=True)
        field.click(trial=True)  # Unlike fill, this waits for a dialog in front of it to close.
        field.fill(value)


def item(page, text):
    return page.locator(".item", has_text=text)


def assert_sound(page):
    """The page as it stands passes axe-core, and needs no sideways scrolling on a phone."""
    assert serious_violations(page) == []
    size = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size(size)
