// Draws a card from its text. It knows what cards look like, and nothing of what they are worth.

const UNSEEN = "??";
const EMPTY = "-";

// Where the pips go on a card of 100 by 140. Those below the middle are upside down.
const across = (...rows) => rows.flatMap((y) => [[35, y], [65, y]]);
const centred = (...rows) => rows.map((y) => [50, y]);
const PIPS = {
  2: centred(32, 108),
  3: centred(32, 70, 108),
  4: across(32, 108),
  5: [...across(32, 108), ...centred(70)],
  6: across(32, 70, 108),
  7: [...across(32, 70, 108), ...centred(51)],
  8: [...across(32, 70, 108), ...centred(51, 89)],
  9: [...across(32, 57, 83, 108), ...centred(70)],
  10: [...across(32, 57, 83, 108), ...centred(44.5, 95.5)],
};

function shape(tag, attributes, ...children) {
  const node = document.createElementNS(document.querySelector(".art").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function pip(suit, x, y, size, upsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${size / 100}) rotate(${upsideDown ? 180 : 0})`;
  return shape("use", { href: `#suit-${suit}`, transform });
}

function lettering(text, x, y, size, widest) {
  const squeezed = text.length * size * 0.6 > widest;
  const fit = squeezed ? { textLength: widest, lengthAdjust: "spacingAndGlyphs" } : {};
  return shape("text", { x, y, "font-size": size, ...fit }, text);
}

function bothWaysUp(...parts) {
  const copies = parts.map((part) => part.cloneNode(true));
  return [...parts, shape("g", { transform: "rotate(180 50 70)" }, ...copies)];
}

// Each face comes in two forms, of which the style sheet shows the one that suits the card's size.
function suitedFace(rank, suit) {
  let middle;
  if (rank in PIPS) {
    middle = PIPS[rank].map(([x, y]) => pip(suit, x, y, 19, y > 70));
  } else if (rank === "A") {
    middle = [pip(suit, 50, 70, 50)];
  } else {
    const frame = shape("rect", { class: "frame", x: 25, y: 12, width: 50, height: 116, rx: 2 });
    middle = [frame, ...bothWaysUp(shape("use", { href: `#court-${rank}` }))];
  }
  const corners = bothWaysUp(lettering(rank, 13.5, 26, 25, 21), pip(suit, 13.5, 38, 15));
  return {
    large: [...middle, ...corners],
    small: [lettering(rank, 38, 56, 58, 58), pip(suit, 58, 99, 56)],
  };
}

function jokerFace() {
  const letters = [..."JOKER"].map((letter, row) => lettering(letter, 10, 17 + row * 11, 12, 12));
  const jester = (transform) => shape("use", { href: "#jester", transform });
  return {
    large: [jester("translate(2 -4)"), ...letters],
    small: [jester("translate(-12 -28) scale(1.25)")],
  };
}

function numberedFace(number) {
  const text = number.replace("-", "\u2212");
  const colour = `hsl(${200 - number * 19} 62% 30%)`;
  const medal = (radius, size) => {
    const disc = shape("ellipse", { cx: 50, cy: 70, rx: radius, ry: radius * 1.15, fill: colour });
    const figure = lettering(text, 50, 70 + size * 0.35, size, radius * 1.4);
    return shape("g", { fill: "white" }, disc, figure);
  };
  const corner = shape("g", { fill: colour }, lettering(text, 17, 24, 21, 24));
  return { large: [medal(33, 44), corner], small: [medal(44, 62)] };
}

function cardFace(card) {
  const [, rank, suit] = card.match(/^(.+?)([SHDC]?)$/);
  const face = suit ? suitedFace(rank, suit) : card === "JK" ? jokerFace() : numberedFace(card);
  return shape(
    "svg",
    { viewBox: "0 0 100 140", class: `suit-${suit}`, "aria-hidden": "true" },
    shape("g", { class: "large" }, ...face.large),
    shape("g", { class: "small" }, ...face.small),
  );
}
