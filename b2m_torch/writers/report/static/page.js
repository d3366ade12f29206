// The run's data, and small tools. Users' text enters the page only as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);

const byId = (id) => document.getElementById(id);
const percent = (share) => `${Math.round(100 * share)}%`;

/** A chapter's number from a form value or an attribute. Empty, or null, is "not in the book". */
const toChapter = (text) => (text ? Number(text) : null);

/** An element with these properties, and those of the children that are not empty. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

/** Call `handle` with the nearest match of `selector` to whatever is clicked within `root`. */
function onClick(root, selector, handle) {
  root.addEventListener("click", (event) => {
    const target = event.target.closest(selector);
    if (target) handle(target);
  });
}

/** Scroll a pane, and not the page, so that `node` is near its top. */
function scrollPane(pane, node) {
  pane.scrollTop = node ? node.offsetTop - pane.clientHeight / 8 : 0;
}

function sceneLink(index) {
  return element("a", { href: `#scene-${index + 1}` }, data.scenes[index].when);
}
