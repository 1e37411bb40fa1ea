"""Where the handle's rail lies while the words above it change."""

_AT_EVERY_STOP = """async (panel) => {
  for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
  const input = () => panel.querySelector("input"), chosen = input().value, places = [];
  const go = (value) =>
    Object.assign(input(), { value }).dispatchEvent(new Event("input", { bubbles: true }));
  for (let stop = 0; stop <= input().max; stop++) {
    go(stop);
    const { x, y, width } = panel.querySelector(".fg-rail").getBoundingClientRect();
    places.push([x, y - panel.getBoundingClientRect().y, width].map(Math.round));
  }
  go(chosen);
  return places;
}"""


def expect_a_steady_rail(page):
    places = page.locator(".fg-live").first.evaluate(_AT_EVERY_STOP)
    assert len(places) > 2
    assert len(set(map(tuple, places))) == 1, places
