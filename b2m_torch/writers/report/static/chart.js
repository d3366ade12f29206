// The narrative charts. Only the one on show is in the page; the others wait in templates.

function startCharts(templates) {
  const [frame, names, list] = ["chart", "names", "chart-list"].map(byId);
  let followed = null;

  function light(name) {
    for (const part of frame.querySelectorAll("[data-character]")) {
      part.classList.toggle("dim", name !== null && part.dataset.character !== name);
    }
  }

  function follow(name) {
    followed = followed === name ? null : name;
    for (const button of names.children) button.ariaPressed = button.dataset.character === followed;
    light(followed);
  }

  function bringIntoView(name) {
    const line = [...frame.querySelectorAll("path")].find(
      (path) => path.dataset.character === name,
    );
    const { left, right } = line.getBoundingClientRect();
    const view = frame.getBoundingClientRect();
    if (left > view.right || right < view.left)
      frame.scrollLeft += left - view.left - view.width / 4;
  }

  function showChart() {
    frame.replaceChildren(templates[list.selectedIndex].content.cloneNode(true));
    frame.scrollLeft = 0;
    const lines = [...frame.querySelectorAll("path[data-character]")].reverse();
    const inks = new Map(
      lines.map((line) => [line.dataset.character, line.getAttribute("stroke")]),
    );
    names.replaceChildren(...[...inks].map(nameButton));
    followed = null;
  }

  function nameButton([name, ink]) {
    const button = element("button", { className: "chip name", ariaPressed: false }, name);
    button.dataset.character = name;
    button.style.setProperty("--colour", ink);
    return button;
  }

  function openScene({ dataset }) {
    const index = data.chartedScenes[dataset.scene];
    if (index === null) return;
    location.hash = `scene-${index + 1}`;
    revealScene();
  }

  for (const area of [frame, names]) {
    area.addEventListener("mousemove", ({ target }) => {
      light(target.closest("[data-character]")?.dataset.character ?? followed);
    });
    area.addEventListener("mouseleave", () => light(followed));
  }
  onClick(names, "button", ({ dataset }) => {
    follow(dataset.character);
    bringIntoView(dataset.character);
  });
  frame.addEventListener("click", ({ target, clientX, clientY }) => {
    // Lines cover much of a scene's patch, so look under them.
    const scene = document.elementsFromPoint(clientX, clientY).find((each) => each.dataset.scene);
    if (scene && !("ofBook" in templates[list.selectedIndex].dataset)) openScene(scene);
    else follow(target.closest("[data-character]")?.dataset.character ?? null);
  });
  list.addEventListener("change", showChart);
  showChart();
}

if (byId("chart")) startCharts(document.querySelectorAll("template.chart"));
