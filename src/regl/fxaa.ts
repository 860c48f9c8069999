/**
 * Anti-aliasing for what is drawn off the screen, where WebGL 1 has no multisampling. After Lottes's FXAA: find
 * an edge's direction, follow it to its two ends, and blend across it by how near the end is.
 */
export const FXAA = `
float luma(vec2 at) {
  vec4 color = clamp(texture2D(source, at), 0.0, 1.0);
  return sqrt(dot(color, vec4(0.27, 0.5, 0.13, 0.1)));
}

// The distance in pixels to where the luma along the edge departs from \`level\`, and the difference there.
vec2 follow(vec2 at, vec2 along, float level, float limit) {
  vec2 end = vec2(0.0);
  for (int index = 0; index < 8; index++) {
    end.x += index < 4 ? 1.0 : float(index - 2);
    end.y = luma(at + end.x * along) - level;
    if (abs(end.y) >= limit) break;
  }
  return end;
}

void main() {
  vec2 right = vec2(texel.x, 0.0), up = vec2(0.0, texel.y);
  float here = luma(uv);
  vec4 around = vec4(luma(uv - right), luma(uv + right), luma(uv - up), luma(uv + up));
  vec4 steps = abs(around - here);
  vec2 at = uv;
  if (max(max(steps.x, steps.y), max(steps.z, steps.w)) > 0.025) {
    vec3 below = vec3(luma(uv - up - right), around.z, luma(uv - up + right));
    vec3 above = vec3(luma(uv + up - right), around.w, luma(uv + up + right));
    vec3 middle = vec3(around.x, here, around.y), bend = vec3(1.0, -2.0, 1.0);
    vec3 upward = abs(below + above - 2.0 * middle);
    vec3 sideways = abs(vec3(dot(below, bend), dot(middle, bend), dot(above, bend)));
    bool isHorizontal = dot(upward - sideways, vec3(1.0, 2.0, 1.0)) >= 0.0;
    vec2 sides = isHorizontal ? around.zw : around.xy;
    bool isFirst = abs(sides.x - here) > abs(sides.y - here);
    float other = isFirst ? sides.x : sides.y;
    vec2 across = (isHorizontal ? up : right) * (isFirst ? -1.0 : 1.0);
    vec2 along = isHorizontal ? right : up;
    float level = 0.5 * (here + other), limit = 0.25 * abs(here - other);
    vec2 back = follow(uv + 0.5 * across, -along, level, limit);
    vec2 on = follow(uv + 0.5 * across, along, level, limit);
    vec2 nearer = back.x < on.x ? back : on;
    if (abs(nearer.y) >= limit && (nearer.y < 0.0) != (here < level)) {
      at += across * max(0.5 - (nearer.x - 0.5) / (back.x + on.x - 1.0), 0.125);
    }
  }
  gl_FragColor = texture2D(source, at);
}`;
