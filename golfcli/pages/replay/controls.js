// Keeps the current place and view, and moves them with buttons, keys, swipes and links.

const SHORTEST_SWIPE = 50; // pixels

let at = { hole: 0, step: 0 };
let marks = [];

const viewer = () => byId("view").value;
const hasView = (number) => [...byId("view").options].some(({ value }) => value === String(number));

// A mark is checked against what its player could see, so the other cards are hidden again.
function sceneBeforeMove(mark) {
  const seenBy = hasView(mark.seat) ? mark.seat : viewer();
  const name = byId(`name-${mark.seat}`).textContent;
  const says = `Before the move, as ${name} saw it.`;
  const scene = sceneAt({ hole: at.hole, step: at.step - 1 }, seenBy);
  return { ...scene, says, mover: mark.seat, moved: [], markToCheck: mark };
}

function showCaption(scene, mark) {
  const findings = GAME.holes[at.hole].findings.filter(([step]) => step === at.step);
  byId("place").textContent = placeName(at);
  byId("says").textContent = scene.says;
  byId("result").textContent = scene.outcome ?? "";
  byId("finding").textContent = findings.map(([, message]) => `Audit: ${message}.`).join(" ");
  document.querySelector(".caption").scrollTop = 0;
  byId("mark").replaceChildren();
  if (mark) {
    const why = at.before ? "" : linkButton("See why", () => jumpTo({ ...at, before: true }));
    byId("mark").append(markElement(mark, at.before), " ", why);
  }
}

function showControls() {
  Object.assign(byId("step"), { max: lastStep(at.hole), value: at.step });
  byId("step").setAttribute("aria-valuetext", placeName(at));
  byId("hole").selectedIndex = at.hole;
  for (const node of document.querySelectorAll("[data-hole]")) {
    node.classList.toggle("current", Number(node.dataset.hole) === GAME.holes[at.hole].number);
  }
  byId("worst-mark")?.replaceChildren(rankOfThisMark() < 0 ? "Worst" : "Next worst");
  // Not `disabled`, which would throw the keyboard's focus off the button.
  for (const button of document.querySelectorAll("[data-go]")) {
    button.setAttribute("aria-disabled", !DESTINATIONS[button.dataset.go]());
  }
}

// Draws a place, and returns its scene.
function draw({ hole, step, before }) {
  const after = sceneAt({ hole, step }, viewer());
  at = { hole, step, before: Boolean(before && after.mark) };
  const scene = at.before ? sceneBeforeMove(after.mark) : after;
  showTable(scene, GAME.holes[hole].totals);
  showCaption(scene, after.mark);
  showControls();
  measureDock();
  return scene;
}

function measureDock() {
  const height = document.querySelector(".dock").offsetHeight;
  byId("replay").style.setProperty("--dock-height", `${height}px`);
}

function show(place) {
  const { mover, moved, markToCheck: mark, toMove, winners } = draw(place);
  const places = mark ? [...Object.keys({ ...mark.played, ...mark.better }), ...mark.mentioned] : moved;
  const owners = places.map((name) => parseInt(name)); // NaN for a pile
  bringIntoSight([...(winners ?? []), mover, ...owners, toMove].filter(Boolean));
  rememberPlace();
}

function rememberPlace() {
  try {
    history.replaceState(null, "", addressOf(at, viewer()));
  } catch {
    // Safari refuses after many quick calls, as when a key is held down.
  }
}

function jumpTo(place) {
  byId("replay").scrollIntoView();
  show(place);
  byId("next-move").focus({ preventScroll: true });
}

function refreshMarks() {
  marks = marksSeenBy(viewer());
  listMarks(marks, jumpTo);
}

function changeView() {
  refreshMarks();
  draw(at);
  rememberPlace();
}

function nextView() {
  const views = byId("view");
  views.selectedIndex = (views.selectedIndex + 1) % views.length;
  changeView();
}

// Goes to the place that an address names, and returns whether it names one.
function followAddress(address) {
  const found = readAddress(address);
  if (!found) return false;
  if (hasView(found.viewer)) byId("view").value = found.viewer;
  refreshMarks();
  jumpTo(found.place);
  return true;
}

const ifAhead = (place) => inOrder(place, at) > 0 && place;
const rankOfThisMark = () =>
  at.before ? worstFirst(marks).findIndex((place) => inOrder(place, at) === 0) : -1;

function nextMove() {
  if (at.before) return { ...at, before: false };
  return at.step < lastStep(at.hole) ? { ...at, step: at.step + 1 } : startOf(at.hole + 1);
}

// Each returns the place to go to, or something false if there is none.
const DESTINATIONS = {
  start: () => startOf(0),
  end: () => endOf(LAST_HOLE),
  "previous-hole": () => startOf(at.step ? at.hole : at.hole - 1),
  "next-hole": () => startOf(at.hole + 1) || ifAhead(endOf(LAST_HOLE)),
  "previous-move": () => (at.step ? { hole: at.hole, step: at.step - 1 } : endOf(at.hole - 1)),
  "next-move": nextMove,
  "previous-mark": () => marks.findLast((place) => inOrder(place, at) < 0),
  "next-mark": () => marks.find(ifAhead),
  "worst-mark": () => worstFirst(marks)[(rankOfThisMark() + 1) % marks.length],
};

function go(destination) {
  const place = DESTINATIONS[destination]();
  if (place) show(place);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action = {
    arrowleft: () => go(event.shiftKey ? "previous-hole" : "previous-move"),
    arrowright: () => go(event.shiftKey ? "next-hole" : "next-move"),
    home: () => go("start"),
    end: () => go("end"),
    m: () => go(event.shiftKey ? "previous-mark" : "next-mark"),
    w: () => go("worst-mark"),
    v: nextView,
    p: () => byId("pile").togglePopover(),
  }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  // A menu would take these keys as a new choice, and might show another player's cards.
  if (event.target.matches("select")) byId("next-move").focus({ preventScroll: true });
  action();
}

function listenForSwipes(area) {
  let start = null;
  const remember = ({ touches }) => (start = touches.length === 1 ? touches[0] : null);
  area.addEventListener("touchstart", remember, { passive: true });
  area.addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!start || visualViewport.scale > 1) return; // a zoomed page is being dragged
    const [across, down] = [end.screenX - start.screenX, end.screenY - start.screenY];
    if (Math.abs(across) > Math.max(SHORTEST_SWIPE, 2 * Math.abs(down))) {
      go(across < 0 ? "next-move" : "previous-move");
    }
  });
}

for (const button of document.querySelectorAll("[data-go]")) {
  button.addEventListener("click", () => go(button.dataset.go));
}
// Links within the page leave the address to `rememberPlace`.
for (const link of document.querySelectorAll("a[href^='#']")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    if (followAddress(link.hash)) return;
    const section = byId(link.hash.slice(1));
    section.scrollIntoView();
    section.focus();
  });
}
byId("step").addEventListener("input", ({ target }) => {
  show({ hole: at.hole, step: Number(target.value) });
});
byId("hole").addEventListener("change", ({ target }) => show(startOf(target.selectedIndex)));
byId("view").addEventListener("change", changeView);
byId("pile").addEventListener("beforetoggle", showWholePile);
byId("order")?.addEventListener("change", refreshMarks);
document.addEventListener("keydown", onKey);
addEventListener("hashchange", () => followAddress(location.hash));
addEventListener("resize", measureDock);
listenForSwipes(document.querySelector(".table"));

byId("replay").hidden = false;
history.scrollRestoration = "manual"; // after a reload, the mover decides what is in sight
if (!followAddress(location.hash)) {
  refreshMarks();
  draw(at);
}
