// The open scene: its lines beside the book's passage.

const ribbons = byId("ribbons");
const chapterList = byId("chapter-list");
let current = 0;

function showScene(index) {
  const scene = data.scenes[index];
  if (!scene) return;
  current = index;
  byId("scene-list").selectedIndex = index;
  byId("position").textContent = `${index + 1} of ${data.scenes.length}`;
  byId("previous").ariaDisabled = index === 0;
  byId("next").ariaDisabled = index === data.scenes.length - 1;
  byId("still").hidden = !scene.still;
  if (scene.still) byId("still").src = scene.still;
  byId("who").replaceChildren(
    ...scene.characters.map((name) => element("bdi", { className: "tag" }, name)),
    ...scene.places.map((name) => element("bdi", { className: "tag place" }, name)),
  );
  showLines(scene);
  showPassage(picks.has(index) ? picks.get(index) : scene.chapter);
  lightRibbon(index);
  cueVideo(scene);
}

function showLines({ lines }) {
  const rows = lines.map((line, index) => {
    const isNewSpeaker = line.speaker && line.speaker !== lines[index - 1]?.speaker;
    const row = element(
      line.paragraph ? "button" : "div",
      { className: `line ${line.kind ?? ""}`, dir: "auto" },
      isNewSpeaker && element("b", {}, line.speaker),
      ...marked(line.text, line.marks),
    );
    row.dataset.line = index;
    return row;
  });
  const empty = element("p", { className: "empty" }, "No dialog is known for this scene.");
  byId("lines").replaceChildren(...(rows.length ? rows : [empty]));
  byId("lines").scrollTop = 0;
}

/** Show any chapter beside the open scene. Its own has the passage and the words marked. */
function showPassage(chapter) {
  const scene = data.scenes[current];
  const pane = byId("passage");
  chapterList.value = chapter ?? "";
  if (!chapter) {
    pane.replaceChildren(
      element("p", { className: "empty" }, "No passage stands behind this scene."),
    );
  } else if (chapter === scene.chapter) {
    const { firstParagraph: first, lastParagraph: last, lines } = scene;
    showChapter(pane, chapter, { first, last, lines });
  } else {
    showChapter(pane, chapter);
  }
  showVerdict();
}

/** How sure b2m is, what else it thought of, and the button that makes a correction. */
function showVerdict() {
  const scene = data.scenes[current];
  const shown = toChapter(chapterList.value);
  const isPicked = picks.get(current) === shown;
  const offer = shown === scene.chapter ? "Confirm" : "Correct to this";
  byId("pick").textContent = isPicked ? "✓ Your pick" : offer;
  byId("pick").ariaPressed = isPicked;

  const others = [[scene.chapter, scene.confidence], ...scene.alternatives]
    .filter(([chapter]) => chapter !== shown)
    .map(([chapter, share]) => {
      const note = element("small", {}, share === null ? "b2m’s answer" : percent(share));
      return element(
        "button",
        { className: "chip", value: chapter ?? "" },
        chapterName(chapter),
        note,
      );
    });
  const own = shown === scene.chapter ? grounds(scene) : [];
  byId("verdict").replaceChildren(...own, ...(others.length ? ["or", ...others] : []));
}

function grounds({ confidence, corrected, firstParagraph: first, lastParagraph: last }) {
  const isMeasured = confidence !== null && !corrected;
  const facts = [
    corrected && "From your corrections",
    isMeasured && `${percent(confidence)} sure`,
    first && (last > first ? `paragraphs ${first}–${last}` : `paragraph ${first}`),
  ];
  const meter = isMeasured && element("meter", { value: confidence, ariaLabel: "Confidence" });
  return [element("span", {}, meter, facts.filter(Boolean).join(" · "))];
}

function lightRibbon(index) {
  for (const shape of ribbons.querySelectorAll(".lit")) shape.classList.remove("lit");
  for (const shape of ribbons.querySelectorAll(`[data-segment="${index}"]`)) {
    shape.classList.add("lit");
    shape.parentNode.append(shape); // Over its neighbours.
  }
  const bar = ribbons.querySelector("rect.lit")?.getBoundingClientRect();
  const frame = ribbons.getBoundingClientRect();
  if (bar && (bar.left < frame.left || bar.right > frame.right)) {
    ribbons.scrollLeft += bar.left - frame.left - frame.width / 3;
  }
}

/** Open a scene, and name it in the address so that a reload or a link comes back to it. */
function goToScene(index) {
  showScene(index);
  history.replaceState(null, "", `#scene-${current + 1}`);
}

function followAddress() {
  const named = location.hash.match(/^#scene-(\d+)$/);
  if (!named) return;
  showScene(named[1] - 1);
  revealScene();
}

function revealScene() {
  byId("scene").scrollIntoView({ block: "nearest" });
  byId("scene-list").focus({ preventScroll: true });
}

function followRibbon({ dataset }) {
  goToScene(Number(dataset.segment));
  const isTextInSight = byId("lines").getBoundingClientRect().top < 0.8 * innerHeight;
  if (!isTextInSight) ribbons.scrollIntoView();
}

function followLine({ dataset }) {
  const scene = data.scenes[current];
  const line = scene.lines[dataset.line];
  if (!video.hidden) playVideo(scene.episode, line.start);
  if (!line.paragraph) return;
  showPassage(scene.chapter);
  const paragraph = byId("passage").children[line.paragraph - 1];
  paragraph.classList.add("found");
  scrollPane(byId("passage"), paragraph);
}

function followVideo() {
  const isPlaying = (scene) =>
    scene.episode === loadedEpisode && isWithin(scene, video.currentTime);
  if (!video.readyState || video.seeking || isPlaying(data.scenes[current])) return;
  goToScene(data.scenes.findIndex(isPlaying));
}

function stepByKey(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const ownsArrows = event.target.closest("select, video, dialog, .scroller");
  if (step && !isModified && !ownsArrows) goToScene(current + step);
}

onClick(ribbons, "[data-segment]", followRibbon);
onClick(byId("lines"), ".line", followLine);
onClick(byId("verdict"), "button", ({ value }) => {
  showPassage(toChapter(value));
  byId("pick").focus();
});
// A link to the scene that the address already names changes nothing, and so raises no event.
onClick(document, 'a[href^="#scene-"]', ({ hash }) => hash === location.hash && followAddress());
byId("previous").addEventListener("click", () => goToScene(current - 1));
byId("next").addEventListener("click", () => goToScene(current + 1));
byId("scene-list").addEventListener("change", ({ target }) => goToScene(target.selectedIndex));
chapterList.addEventListener("change", () => showPassage(toChapter(chapterList.value)));
byId("pick").addEventListener("click", () => togglePick(current, toChapter(chapterList.value)));
byId("play").addEventListener("click", () => {
  playVideo(data.scenes[current].episode, data.scenes[current].start);
  byId("scene").scrollIntoView({ block: "nearest" });
});
byId("video-file").addEventListener("change", ({ target }) => {
  if (target.files.length) playFile(data.scenes[current], target.files[0]);
  target.value = "";
});
video.addEventListener("timeupdate", followVideo);
document.addEventListener("keydown", stepByKey);
document.addEventListener("picked", showVerdict);
addEventListener("hashchange", followAddress);

showScene(0);
followAddress();
