// The user's picks: a chapter, or null for "not in the book", by scene index.

const picks = new Map();

/** Run `use` on the browser's store. Some browsers deny one to local files. */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    byId("not-stored").hidden = false;
  }
}

function loadPicks() {
  withStorage((storage) => {
    const stored = JSON.parse(storage.getItem(data.key)) ?? [];
    picks.clear();
    for (const [index, chapter] of stored) picks.set(index, chapter);
  });
}

/** Pick a chapter for a scene, or take the pick back if it is that one already. */
function togglePick(index, chapter) {
  if (picks.get(index) === chapter) picks.delete(index);
  else picks.set(index, chapter);
  withStorage((storage) => storage.setItem(data.key, JSON.stringify([...picks])));
  document.dispatchEvent(new Event("picked"));
}

/** What is left of `row` outside `span`: nothing, one piece or two. */
function without(row, span) {
  if (row.episode !== span.episode) return [row];
  const before = { ...row, end: Math.min(row.end, span.start) };
  const after = { ...row, start: Math.max(row.start, span.end) };
  return [before, after].filter((piece) => piece.start < piece.end);
}

/** The run's earlier corrections, with the picks laid over them. */
function correctionsCsv() {
  let rows = data.corrections;
  for (const [index, chapter] of picks) {
    const scene = data.scenes[index];
    rows = [...rows.flatMap((row) => without(row, scene)), { ...scene, chapter }];
  }
  const lines = [...rows]
    .sort((one, other) => one.episode - other.episode || one.start - other.start)
    .map((row) => [row.episode, row.start, row.end, row.chapter ?? ""].join(","));
  return ["episode,start,end,chapter", ...lines, ""].join("\n");
}

loadPicks();
// The same report in another tab shares the store, and must not write over its picks.
addEventListener("storage", () => {
  loadPicks();
  document.dispatchEvent(new Event("picked"));
});
