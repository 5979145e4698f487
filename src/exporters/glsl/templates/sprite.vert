// Screen pixels that a step in the host's positions covers, at this point of clip space.
vec2 fx_on_screen(vec2 offset, vec4 clip) {
  vec4 moved = uMatrix * vec4(offset, 0.0, 0.0);
  return (moved.xy - clip.xy * moved.w / clip.w) / clip.w * 0.5 * uViewport;
}

void main() {
  $take_values
  vec4 corner = uMatrix * vec4(aPlace.xy, 0.0, 1.0);
  vec2 right = fx_on_screen(aAxes.xy, corner);
  vec2 down = fx_on_screen(aAxes.zw, corner);
  fx_pixel = inversesqrt(max(abs(right.x * down.y - right.y * down.x), 0.000001));
  fx_nearest = uNearest;
  fx_size = aFrame.zw;
  fx_body = (aFrame.xyxy + vec4(0.0, 0.0, aRect.zw)) / fx_size.xyxy;

  Vertex v = fx_sprite_vertex(aCorner);
  vec2 position = aPlace.xy + aAxes.xy * v.position.x + aAxes.zw * v.position.y;
  gl_Position = uMatrix * vec4(position, 0.0, 1.0);
  vUv = vec3(v.uv, aCorner == clamp(aCorner, vec2(0.0), fx_size) ? 1.0 : 0.0);
  vRect = aRect;
  vFrame = aFrame;
  vTint = aTint;
  vSprite = vec3(aPlace.zw, fx_pixel);
}
