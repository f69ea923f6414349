// Eq. 8 and 10: a view is kept if it has the winning sign. Each rule of this kind adds:
//   fn anchor_decides(ballot: Ballot) -> bool
fn weight(ballot: Ballot, view: u32) -> f32 {
  var majority = 0.0;
  for (var voter = 0u; voter < ballot.views; voter++) { majority += sign(velocity(ballot, voter)); }
  // A tied vote would leave nobody to average, so it too goes to the anchor.
  let winner = select(majority, velocity(ballot, 0u), majority == 0.0 || anchor_decides(ballot));
  return f32(sign(velocity(ballot, view)) == sign(winner));
}
