// The coach's marks: finding those that a viewer may see, and writing them out.

function marksSeenBy(viewer) {
  const marks = [];
  GAME.holes.forEach(({ steps }, hole) => {
    let mark = null;
    steps.forEach((_, step) => {
      ({ mark = mark } = changesAt({ hole, step }, viewer));
      if (mark) marks.push({ hole, step, before: true, mark });
    });
  });
  return marks;
}

const worstFirst = (marks) => [...marks].sort((one, other) => other.mark.loss - one.mark.loss);

function markElement({ grade, text, reason, working, counting }, withReason = true) {
  const badge = element("b", grade.replace(" ", "-"), grade);
  const lines = Object.entries(working).flatMap(([name, sentences]) => [
    element("p", "", element("strong", "", name)),
    element("ul", "", ...sentences.map((sentence) => element("li", "", sentence))),
  ]);
  const summary = element("summary", "", "The working");
  const fold = element("details", "working", summary, ...lines, element("p", "", counting));
  const why = withReason ? [element("span", "reason", reason), fold] : [];
  return element("span", "mark", badge, " ", text, " ", ...why);
}

function linkButton(text, action) {
  const button = element("button", "link", text);
  button.addEventListener("click", action);
  return button;
}

function listMarks(marks, onChoose) {
  if (!byId("marks")) return;
  const items = (byId("order").value === "loss" ? worstFirst(marks) : marks).map((place) => {
    const link = linkButton(placeName(place), () => onChoose(place));
    return element("li", "", link, " ", markElement(place.mark));
  });
  byId("marks").replaceChildren(...items);
  byId("no-marks").hidden = marks.length > 0;
}
