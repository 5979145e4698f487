// From upright texels of the trimmed frame to the texture's coordinates.
vec2 fx_stored(vec2 at) {
  return (vRect.xy + (vSprite.x > 0.5 ? vec2(vRect.w - at.y, at.x) : at)) / uImageSize;
}

// The mipmap level follows the quad, not a lookup that wraps or jumps.
vec4 fx_slopes;

vec2 fx_texel_at(vec2 uv) {
  return uNearest > 0.5 ? floor(uv * fx_size) + 0.5 : uv * fx_size;
}

// It never reaches a neighbour in an atlas, and a trimmed frame fades as its clear border would.
vec4 fx_image(vec2 uv) {
  vec2 at = clamp(fx_texel_at(uv), vec2(0.5), fx_size - 0.5) - vFrame.xy;
  vec2 kept = clamp(at, vec2(0.5), vRect.zw - 0.5);
#if __VERSION__ >= 300
  vec4 texel = fx_light_of(textureGrad(uImage, fx_stored(kept), fx_slopes.xy, fx_slopes.zw));
#else
  vec4 texel = fx_light_of(texture2D(uImage, fx_stored(kept)));
#endif
  vec2 nudged = uv + 0.004 / fx_size;
  vec2 share = max(1.0 - abs(at - kept), 0.0) * step(0.0, nudged) * (1.0 - step(1.0, nudged));
  return vec4(texel.rgb, texel.a * share.x * share.y) * vTint;
}
