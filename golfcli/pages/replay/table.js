// Lays a scene out on the table. Every fact in a scene was worked out by the engine.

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

function showSeat(seat, scene, totalBefore) {
  const panel = byId(`seat-${seat}`);
  const cards = scene[`cards${seat}`].split(" ").map((card, index) => {
    const slot = index + 1;
    const node = cardElement(card, `Slot ${slot}`, {
      "face down": scene[`down${seat}`].includes(slot),
      matched: scene[`matched${seat}`].includes(slot),
      "just played": scene.moved.includes(`${seat}.${slot}`),
    });
    node.dataset.slot = slot;
    return node;
  });
  const added = cards.splice(GAME.rows * GAME.columns);
  panel.querySelector(".dealt").replaceChildren(...cards);
  panel.querySelector(".added").replaceChildren(...added);
  panel.style.setProperty("--added-columns", Math.ceil(added.length / GAME.rows));

  const score = scene.scores?.[seat - 1];
  const points = score ?? scene[`points${seat}`];
  panel.querySelector(".points").textContent =
    points == null ? "" : `${scene.scores ? "Scores" : "Shows"} ${signed(points)}`;
  panel.querySelector(".total").textContent = `Total ${signed(totalBefore + (score ?? 0))}`;

  const tag = seat === scene.toMove ? "to move" : seat === scene.closedBy ? "closed" : "";
  panel.querySelector(".tag").textContent = tag;
  panel.classList.toggle("to-move", seat === scene.toMove);
}

function showPile(id, card, where, count, scene) {
  const pile = byId(id);
  const node = cardElement(card, where, { "just played": scene.moved.includes(id) });
  node.classList.toggle("stacked", count > 1);
  pile.querySelector(".card").replaceWith(node);
  pile.querySelector(".count")?.replaceChildren(count);
}

function showTable(scene, totalsBefore) {
  totalsBefore.forEach((total, index) => showSeat(index + 1, scene, total));
  showPile("stock", scene.stock ? UNSEEN : EMPTY, "Stock", scene.stock, scene);
  showPile("held", scene.held, "In hand", 1, scene);
  showPile("discards", scene.discard, "Top discard", scene.discards, scene);
}
