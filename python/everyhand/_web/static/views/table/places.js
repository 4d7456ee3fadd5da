// Where the seats go: evenly around the oval table, clockwise from the player at the bottom.

// In ems, as felt.css sizes the table: half of a straight, and the radius of a bend.
const WIDE = { straight: 12, radius: 11.6 };
const TALL = { straight: 4.2, radius: 8.5 };
const WAGER_RADIUS = 5.7;
// Seats and bets are wider than they are high.
const WAGER_STRETCH = 1.25;

/** Custom properties that place a seat and its bet, on the wide table and on the tall one. */
export function place(seat, seats) {
  const share = seat / seats;
  const { x, y, outward } = onTrack(WIDE, share);
  // The tall table is the wide one rotated, with the seats shifted by a quarter turn.
  const turned = onTrack(TALL, share + 0.25);
  const inward = WAGER_RADIUS - WIDE.radius;
  const ems = {
    "--wide-x": x,
    "--wide-y": y,
    "--wager-x": inward * outward.x * WAGER_STRETCH,
    "--wager-y": inward * outward.y,
    "--tall-x": turned.y,
    "--tall-y": -turned.x,
  };
  return Object.fromEntries(Object.entries(ems).map(([name, value]) => [name, value.toFixed(2)]));
}

function onTrack({ straight, radius }, share) {
  const bend = Math.PI * radius;
  const half = 2 * straight + bend;
  const gone = (share % 1) * 2 * half;
  // The second half is the first, turned about the centre.
  const [sign, along] = gone < half ? [1, gone] : [-1, gone - half];
  const angle = Math.min(Math.max(along - straight, 0), bend) / radius;
  const slide = Math.max(along - straight - bend, 0) - Math.min(along, straight);
  const outward = { x: -sign * Math.sin(angle), y: sign * Math.cos(angle) };
  return { x: sign * slide + radius * outward.x, y: radius * outward.y, outward };
}
