// Reads the game's steps. A step is a list of [viewers, changes]: what changed, and for whom.
// A place is {hole, step}, both counted from 0. With `before`, it is a marked move, shown with
// the table as it was before that move.

const GAME = JSON.parse(byId("game").textContent);
const LAST_HOLE = GAME.holes.length - 1;

const lastStep = (hole) => GAME.holes[hole].steps.length - 1;
const startOf = (hole) => hole >= 0 && hole <= LAST_HOLE && { hole, step: 0 };
const endOf = (hole) => hole >= 0 && { hole, step: lastStep(hole) };
const inOrder = (one, other) => one.hole - other.hole || one.step - other.step;

function changesAt({ hole, step }, viewer) {
  const seen = GAME.holes[hole].steps[step].filter(([viewers]) => viewers & (1 << viewer));
  return Object.assign({}, ...seen.map(([, changes]) => changes));
}

function sceneAt({ hole, step }, viewer) {
  const scene = {};
  for (let earlier = 0; earlier <= step; earlier++) {
    Object.assign(scene, changesAt({ hole, step: earlier }, viewer));
  }
  return scene;
}

function placeName({ hole, step }) {
  const { number, moves } = GAME.holes[hole];
  const within = step === 0 ? "the deal" : step > moves ? "the end" : `move ${step} of ${moves}`;
  return `Hole ${number}, ${within}`;
}

// The place goes after the # in the page's address, so that it survives a reload.
function addressOf({ hole, step, before }, viewer) {
  return `#hole=${GAME.holes[hole].number}&move=${step}&view=${viewer}${before ? "&before" : ""}`;
}

function readAddress(address) {
  const fields = new URLSearchParams(address.slice(1));
  const hole = GAME.holes.findIndex(({ number }) => number === Number(fields.get("hole")));
  if (hole < 0) return null;
  const step = Math.min(Math.max(parseInt(fields.get("move")) || 0, 0), lastStep(hole));
  return { place: { hole, step, before: fields.has("before") }, viewer: fields.get("view") };
}
