// Draws a scene on the table. The engine worked out everything in it.

const MARGIN = 8; // pixels to leave round a seat that is scrolled into sight

let discards = []; // from the top down

const byId = (id) => document.getElementById(id);
const signed = (number) => String(number).replace("-", "\u2212");

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// `states` are the card's classes, and are also read out after its name.
function cardElement(card, where, states = {}) {
  const words = Object.keys(states).filter((state) => states[state]);
  const kind = card === EMPTY ? "empty" : card === UNSEEN ? "back" : "face";
  const node = element("div", ["card", kind, ...words.map((w) => w.replace(" ", "-"))].join(" "));
  if (kind === "face") node.append(cardFace(card));
  const name = kind === "face" ? GAME.cardNames[card] : kind === "back" ? "unseen card" : "empty";
  node.dataset.card = card;
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", [`${where}: ${name}`, ...words].join(", "));
  return node;
}

// Highlights a card that the latest move touched, or that the coach's mark is about.
function highlighted(card, where, place, scene, states = {}) {
  const mark = scene.markToCheck;
  const moved = !mark && scene.moved.includes(place);
  const node = cardElement(card, where, {
    ...states,
    "just played": moved,
    played: mark?.played[place],
    better: mark?.better[place],
    mentioned: mark?.mentioned.includes(place),
  });
  const choice = mark?.played[place] ?? mark?.better[place];
  const label = choice ?? (moved && place.includes(".") && scene.label);
  if (label) node.append(element("span", "label", label));
  return node;
}

function showSeat(seat, scene, totalBefore) {
  const panel = byId(`seat-${seat}`);
  const cards = scene[`cards${seat}`].split(" ").map((card, index) => {
    const slot = index + 1;
    const node = highlighted(card, `Slot ${slot}`, `${seat}.${slot}`, scene, {
      "face down": scene[`down${seat}`].includes(slot),
      matched: scene[`matched${seat}`].includes(slot),
    });
    node.dataset.slot = slot;
    return node;
  });
  const added = cards.splice(GAME.rows * GAME.columns);
  panel.querySelector(".dealt").replaceChildren(...cards);
  panel.querySelector(".added").replaceChildren(...added);
  panel.style.setProperty("--added-columns", Math.ceil(added.length / GAME.rows));

  const score = scene.scores?.[seat - 1];
  const points = score ?? scene[`shows${seat}`];
  panel.querySelector(".points").textContent =
    points == null ? "" : `${scene.scores ? "Scores" : "Shows"} ${signed(points)}`;
  const holds = scene[`holds${seat}`];
  panel.querySelector(".holds").textContent = holds == null ? "" : `Holds ${signed(holds)}`;
  panel.querySelector(".total").textContent = `Game total ${signed(totalBefore + (score ?? 0))}`;

  const won = Boolean(scene.winners?.includes(seat));
  const toMove = seat === scene.toMove && !scene.winners?.length;
  const tag = won ? "winner" : toMove ? "to move" : seat === scene.closedBy ? "closed" : "";
  panel.querySelector(".tag").textContent = tag;
  panel.classList.toggle("to-move", toMove);
  panel.classList.toggle("winner", won);
}

function showPile(id, card, where, count, scene) {
  const pile = byId(id);
  const node = highlighted(card, where, id, scene);
  node.classList.toggle("stacked", count > 1);
  pile.querySelector(".card").replaceWith(node);
  pile.querySelector(".count")?.replaceChildren(count);
}

function showTable(scene, totalsBefore) {
  totalsBefore.forEach((total, index) => showSeat(index + 1, scene, total));
  showPile("stock", scene.stock ? UNSEEN : EMPTY, "Stock", scene.stock, scene);
  showPile("held", scene.held, "In hand", 1, scene);
  discards = Array.from({ length: scene.discards }, (_, depth) => scene[`pile${scene.discards - depth}`]);
  showPile("discards", discards[0] ?? EMPTY, "Top discard", discards.length, scene);
  if (byId("pile").matches(":popover-open")) showWholePile();
}

function showWholePile() {
  const cards = discards.map((card, depth) => cardElement(card, `Card ${depth + 1}`));
  byId("pile").querySelector(".hand").replaceChildren(...(cards.length ? cards : ["It is empty."]));
}

// Scrolls as little as it can to show these seats. If not all fit, the earlier ones come first.
function bringIntoSight(seats) {
  const [dock, piles] = document.querySelectorAll(".dock, .piles");
  const pilesCoverSeats = piles.offsetWidth === piles.parentNode.offsetWidth;
  const top = dock.offsetHeight + (pilesCoverSeats ? piles.offsetHeight : 0) + MARGIN;
  const bottom = innerHeight - MARGIN;
  let [first, last] = [Infinity, -Infinity];
  for (const seat of seats) {
    const box = byId(`seat-${seat}`).getBoundingClientRect();
    const wider = [Math.min(first, box.top), Math.max(last, box.bottom)];
    if (first === Infinity || wider[1] - wider[0] <= bottom - top) [first, last] = wider;
  }
  if (seats.length) scrollBy(0, Math.min(first - top, Math.max(last - bottom, 0)));
}
