void main() {
  fx_take_values();
  fx_size = floor(vFrame.zw + 0.5);
  fx_pixel = vSprite.z;
  fx_nearest = uNearest;
#if __VERSION__ >= 300
  vec2 unmoved = fx_stored(vUv.xy * fx_size);
  fx_slopes = vec4(dFdx(unmoved), dFdy(unmoved));
#endif

  // With no margin, the rasteriser may still put a pixel of the very edge outside the frame.
  vec2 within = clamp(vUv.xy, vec2(0.0), 1.0 - 0.008 / fx_size);
  Pixel p = fx_pixel_at(vUv.z > 0.999 ? within : vUv.xy);
  fx_run_uv(p);
  fx_load(p);
  fx_run_color(p);
  fx_run_behind(p);
  fx_run_mask(p);
  fx_write(p.rgb, p.alpha * vSprite.y);
}
