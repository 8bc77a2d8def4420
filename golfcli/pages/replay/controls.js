// Steps through the game. A step is a list of [viewers, changes]: what changed, and for whom.

const GAME = JSON.parse(byId("game").textContent);
const LAST_HOLE = GAME.holes.length - 1;
let at = { hole: 0, step: 0 };

const lastStep = (hole) => GAME.holes[hole].steps.length - 1;

function changesAt(hole, step) {
  const viewer = 1 << byId("view").value;
  const seen = GAME.holes[hole].steps[step].filter(([viewers]) => viewers & viewer);
  return Object.assign({}, ...seen.map(([, changes]) => changes));
}

function sceneAt({ hole, step }) {
  const scene = {};
  for (let earlier = 0; earlier <= step; earlier++) Object.assign(scene, changesAt(hole, earlier));
  return scene;
}

function placeName({ hole, step }) {
  const moves = lastStep(hole) - 1;
  const within = step === 0 ? "the deal" : step > moves ? "the end" : `move ${step} of ${moves}`;
  return `Hole ${GAME.holes[hole].number}, ${within}`;
}

function markElement({ grade, text }) {
  return element("span", "mark", element("b", grade.replace(" ", "-"), grade), " ", text);
}

function show(place) {
  at = place;
  const scene = sceneAt(at);
  const { number, totals } = GAME.holes[at.hole];
  showTable(scene, totals);
  byId("place").textContent = placeName(at);
  byId("says").textContent = scene.says;
  byId("mark").replaceChildren(scene.mark ? markElement(scene.mark) : "");
  Object.assign(byId("step"), { max: lastStep(at.hole), value: at.step });
  byId("step").setAttribute("aria-valuetext", placeName(at));
  for (const node of document.querySelectorAll("[data-hole]")) {
    node.classList.toggle("current", Number(node.dataset.hole) === number);
  }
  // Not `disabled`, which would throw the keyboard's focus off the button.
  for (const button of document.querySelectorAll("[data-go]")) {
    button.setAttribute("aria-disabled", !DESTINATIONS[button.dataset.go]());
  }
}

function jumpTo(place) {
  show(place);
  byId("replay").scrollIntoView();
  byId("next-move").focus({ preventScroll: true });
}

let marks = [];

function changeView() {
  marks = GAME.holes.flatMap(({ steps }, hole) =>
    steps.map((_, step) => ({ hole, step, mark: changesAt(hole, step).mark })).filter((p) => p.mark),
  );
  const items = marks.map((place) => {
    const link = element("button", "link", placeName(place));
    link.addEventListener("click", () => jumpTo(place));
    return element("li", "", link, " ", markElement(place.mark));
  });
  byId("marks")?.replaceChildren(...items);
  byId("no-marks")?.toggleAttribute("hidden", marks.length > 0);
  show(at);
}

const startOf = (hole) => hole >= 0 && hole <= LAST_HOLE && { hole, step: 0 };
const endOf = (hole) => hole >= 0 && { hole, step: lastStep(hole) };
const isAhead = ({ hole, step }) => hole > at.hole || (hole === at.hole && step > at.step);
const ifAhead = (place) => isAhead(place) && place;

// Each gives the place to go to, or nothing if there is none.
const DESTINATIONS = {
  start: () => startOf(0),
  end: () => endOf(LAST_HOLE),
  "previous-hole": () => startOf(at.step ? at.hole : at.hole - 1),
  "next-hole": () => startOf(at.hole + 1) || ifAhead(endOf(LAST_HOLE)),
  "previous-move": () => (at.step ? { ...at, step: at.step - 1 } : endOf(at.hole - 1)),
  "next-move": () =>
    at.step < lastStep(at.hole) ? { ...at, step: at.step + 1 } : startOf(at.hole + 1),
  "next-mark": () => marks.find(isAhead),
};

function go(destination) {
  const place = DESTINATIONS[destination]();
  if (place) show(place);
}

function nextView() {
  const views = byId("view");
  views.selectedIndex = (views.selectedIndex + 1) % views.length;
  changeView();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isLetter = event.key.length === 1;
  // The menu, the slider and a scorecard that scrolls have their own use for the arrows.
  if (event.target.matches(isLetter ? "select" : "select, input, .scroll")) return;
  const action = {
    arrowleft: () => go(event.shiftKey ? "previous-hole" : "previous-move"),
    arrowright: () => go(event.shiftKey ? "next-hole" : "next-move"),
    home: () => go("start"),
    end: () => go("end"),
    m: () => go("next-mark"),
    v: nextView,
  }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

for (const button of document.querySelectorAll("[data-go]")) {
  button.addEventListener("click", () => go(button.dataset.go));
}
for (const button of document.querySelectorAll("button[data-hole]")) {
  const hole = GAME.holes.findIndex(({ number }) => number === Number(button.dataset.hole));
  button.addEventListener("click", () => jumpTo(startOf(hole)));
}
byId("step").addEventListener("input", ({ target }) => show({ ...at, step: Number(target.value) }));
byId("view").addEventListener("change", changeView);
document.addEventListener("keydown", onKey);
byId("replay").hidden = false;
changeView();
