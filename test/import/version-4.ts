const asCircle = (type) => type.replace(/^(images?|emoji)$/, "circle");
const painted = ({ color, stroke, ...rest }) =>
  color || stroke ? { ...rest, paint: { fill: color && { color }, stroke } } : rest;

/**
 * A config of tsParticles 3 as version 4 wants it: colours under `paint`, and the older default speeds. Images and emoji are
 * circles, so that nothing is fetched.
 */
export function forVersion4(config) {
  const copy = JSON.parse(JSON.stringify(config), (key, value) => {
    if (key === "preload" || key === "src") return undefined;
    if (key === "type") return Array.isArray(value) ? value.map(asCircle) : asCircle(value);
    if (key === "options") return { circle: value.image, ...value };
    if (key === "groups" && !Array.isArray(value))
      return Object.fromEntries(Object.entries(value).map(([name, group]) => [name, painted(group)]));
    return key === "particles" ? painted(value) : value;
  });
  for (const [key, speed] of Object.entries({ size: 5, opacity: 2 })) {
    const look = ((copy.particles ??= {})[key] ??= {});
    look.animation = { speed, ...look.animation };
  }
  return copy;
}
