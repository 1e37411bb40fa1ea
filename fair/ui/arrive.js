// What Streamlit leaves undone when a page opens. Nothing breaks if its names for these parts change.
(language, place) => {
  // It always declares English, and a screen reader would pronounce other languages as that.
  document.documentElement.lang = language;
  const before = document.body.dataset.place;
  document.body.dataset.place = place;
  if (before === undefined || before === place) return;
  document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  // On a phone, the menu would stay open over the page that was chosen.
  const menu = document.querySelector('[data-testid="stSidebarNav"]');
  if (menu?.getBoundingClientRect().right > 50) {
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  }
}
