/** @type {import("roomwright").Extension} */
export default function myIdeas({ defineFusionRule, defineSelector, defineLossTerm }) {
  // A view that observed a cell counts ten times as much there as one that guesses.
  defineFusionRule({
    name: "witnesses",
    label: "Witnesses first",
    wgsl: `fn weight(ballot: Ballot, view: u32) -> f32 {
      return select(1.0, 10.0, observed_by(ballot, view));
    }`,
  });

  defineSelector({
    name: "nearest",
    label: "Nearest",
    next: ({ candidates }) => candidates.reduce((a, b) => (b.distance < a.distance ? b : a)),
  });

  // An object keeps the height at which it was generated.
  defineLossTerm({
    name: "height",
    label: "Kept height",
    weight: 1000,
    residuals: ({ sceneFromObject, given }) => [sceneFromObject[13] - given[13]],
  });
}
