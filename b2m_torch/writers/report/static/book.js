// The book's text: beside a scene, and in the dialog that opens any chapter.

function chapterName(number) {
  if (!number) return element("span", {}, "Not in the book");
  const { title, colour } = data.chapters[number - 1];
  const badge = element("span", { className: "badge" }, title ? `${number}` : `Chapter ${number}`);
  badge.style.setProperty("--colour", colour);
  return element("span", {}, badge, " ", element("bdi", {}, title));
}

/** `text` as nodes, with `slices` marked. Slices count code points, and may overlap. */
function marked(text, slices = []) {
  if (!slices.length) return [text];
  const letters = [...text];
  const piece = (start, end) => letters.slice(start, end).join("");
  const nodes = [];
  let done = 0;
  for (const [start, end] of [...slices].sort((one, other) => one[0] - other[0])) {
    if (end <= done) continue;
    nodes.push(piece(done, start), element("mark", {}, piece(Math.max(start, done), end)));
    done = end;
  }
  return [...nodes, piece(done)];
}

/** Fill `pane` with a chapter, scrolled to paragraphs `first` to `last`, with the words of `lines`. */
function showChapter(pane, number, { first, last, lines = [] } = {}) {
  const paragraphs = data.chapters[number - 1].paragraphs.map((text, index) => {
    const place = index + 1;
    const slices = lines.flatMap((line) => (line.paragraph === place ? line.paragraphMarks : []));
    const node = element("p", { dir: "auto" }, ...marked(text, slices));
    node.dataset.paragraph = place;
    if (first) node.className = place >= first && place <= (last ?? first) ? "within" : "around";
    return node;
  });
  pane.replaceChildren(...paragraphs);
  scrollPane(pane, pane.querySelector(".within"));
}

function readChapter(number, passage) {
  const links = data.scenes.flatMap((scene, i) => (scene.chapter === number ? sceneLink(i) : []));
  byId("reader-title").replaceChildren(chapterName(number));
  byId("reader-scenes").replaceChildren(
    links.length ? "Scenes:" : "No scene comes from it.",
    ...links,
  );
  byId("reader").showModal();
  showChapter(byId("reader-text"), number, passage);
}

onClick(document, "[data-read]", ({ dataset }) => {
  readChapter(Number(dataset.read), { first: Number(dataset.first), last: Number(dataset.last) });
});
onClick(document, "g[data-chapter]", ({ dataset }) => readChapter(Number(dataset.chapter)));
byId("reader").addEventListener("click", ({ target, currentTarget }) => {
  const onBackdrop = target === currentTarget;
  if (onBackdrop || target.closest("a")) currentTarget.close();
});
