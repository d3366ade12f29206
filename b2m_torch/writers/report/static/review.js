// The doubtful scenes, the list of picks, and their download.

function showPicks() {
  for (const doubt of document.querySelectorAll("[data-doubt]")) {
    const picked = picks.get(Number(doubt.dataset.doubt));
    for (const button of doubt.querySelectorAll("[data-pick]")) {
      button.ariaPressed = toChapter(button.dataset.pick) === picked;
    }
  }
  const rows = [...picks].sort(([one], [other]) => one - other).map(pickRow);
  byId("picks").replaceChildren(...rows);
  byId("pick-count").textContent = picks.size;
  byId("pick-count").hidden = !picks.size;
  byId("download").disabled = !picks.size && !data.corrections.length;
}

function pickRow([index, chapter]) {
  const undo = element("button", { className: "quiet" }, "Undo");
  undo.addEventListener("click", () => togglePick(index, chapter));
  return element("li", { className: "chips" }, sceneLink(index), chapterName(chapter), undo);
}

function downloadCorrections() {
  const href = `data:text/csv,${encodeURIComponent(correctionsCsv())}`;
  element("a", { href, download: "corrections.csv" }).click();
}

onClick(byId("review"), "[data-pick]", (button) => {
  const index = Number(button.closest("[data-doubt]").dataset.doubt);
  togglePick(index, toChapter(button.dataset.pick));
});
byId("download").addEventListener("click", downloadCorrections);
document.addEventListener("picked", showPicks);
showPicks();
