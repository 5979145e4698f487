$color

// From texels of the upright frame to the texture's coordinates.
highp vec2 fx_in_image(highp vec2 at) {
  at -= vFrame.xy;
  return (vRect.xy + (vSprite.x > 0.5 ? vec2(vRect.w - at.y, at.x) : at)) / uImageSize;
}

// The mipmap level follows the quad, not a lookup that wraps or jumps.
vec4 fx_slopes;

vec4 fx_stored_texel(highp vec2 at) {
#if __VERSION__ >= 300
  return textureGrad(uImage, fx_in_image(at), fx_slopes.xy, fx_slopes.zw);
#else
  return texture2D(uImage, fx_in_image(at));
#endif
}

$field

void main() {
  $take_values
  fx_pixel = vSprite.z;
  fx_nearest = uNearest;
  fx_size = floor(vFrame.zw + 0.5);
  fx_stored = floor(vFrame.xyxy + vec4(0.0, 0.0, vRect.zw) + 0.5);
  fx_body = fx_stored / fx_size.xyxy;
  fx_field = vec4(0.0, 0.0, fx_size) + vec4(-1.0, -1.0, 1.0, 1.0) * $reach;
  fx_grown = vUv.z < 0.999;
#if __VERSION__ >= 300
  vec2 unmoved = fx_in_image(vUv.xy * fx_size);
  fx_slopes = vec4(dFdx(unmoved), dFdy(unmoved));
#endif

  Pixel p = fx_sprite_pixel(vUv.xy);
  fx_write(p.rgb, clamp(p.alpha * vSprite.y, 0.0, 1.0));
}
