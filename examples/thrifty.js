// A bot in JavaScript, with no library: it keeps any card that is cheaper than its dearest.
//
//   golfcli match "exec:node examples/thrifty.js" basic

const readline = require("node:readline");

const UNSEEN_POINTS = 5.5;
let values;

function points(card) {
  return card === "??" ? UNSEEN_POINTS : (values[card] ?? values[card.slice(0, -1)]);
}

function choose(view, legal) {
  const grid = view.grids[view.seat - 1];
  const find = (kind) => legal.find((move) => move.move === kind);
  if (view.phase === "turn") {
    if (find("knock") && !grid.includes("??")) return find("knock");
    return find("take") && points(view.discards.at(-1)) <= 1 ? find("take") : legal[0];
  }
  if (view.phase === "place") {
    const saving = (move) => (move.slot ? points(grid[move.slot - 1]) - points(view.held) : 0);
    return legal.reduce((best, move) => (saving(move) > saving(best) ? move : best));
  }
  return legal[0];
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  const answer = (fields) => console.log(JSON.stringify({ id: message.id, ...fields }));
  if (message.type === "hello") answer({ name: "thrifty" });
  if (message.type === "game") values = message.rules.values;
  if (message.type === "move") answer(choose(message.view, message.legal));
});
