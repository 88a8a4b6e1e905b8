// Which button a tap on a hotspot presses. A button lists its hotspots with its target last.

// The buttons that are about all of the hotspots picked so far.
export const matching = (buttons, picked) =>
  buttons.filter(({ hotspots }) => hotspots.length && picked.every((name) => hotspots.includes(name)));

// `names` are the hotspots under the finger, the topmost first. Gives the button to press, if the taps
// so far can mean only one, and the hotspots that are then picked.
export function afterTap(buttons, picked, names) {
  const fresh = names.filter((name) => !picked.includes(name));
  const again = picked.includes(names[0]) ? [picked] : [];
  const ways = [...again, ...fresh.map((name) => [...picked, name]), ...fresh.map((name) => [name])];
  const way = ways.find((way) => matching(buttons, way).length) ?? [];
  const button = way.length ? meant(buttons, way) : null;
  // While something else could still be done first, one stray touch must not roll the dice.
  const rash = button?.final && way !== picked && way.length === 1 &&
    matching(buttons, []).some(({ final }) => !final);
  if (button && !rash) return { button, picked: [] };
  return { picked: way === picked ? [] : way };
}

function meant(buttons, picked) {
  const left = matching(buttons, picked);
  const whole = left.filter(({ hotspots }) => hotspots.length === picked.length);
  const aimed = whole.length ? whole : left.filter(({ hotspots }) => picked.includes(hotspots.at(-1)));
  return aimed.length === 1 ? aimed[0] : null;
}

// In a unit's own menu every button is about that unit. It then stands only for those with no target.
export function withoutSubject(buttons) {
  const about = matching(buttons, []);
  if (!about.every(({ hotspots }) => hotspots[0] === about[0].hotspots[0])) return buttons;
  return buttons.map((each) => each.hotspots[1] ? { ...each, hotspots: each.hotspots.slice(1) } : each);
}
