out vec4 fx_color;

void main() {
#if FX_COPY
  fx_color = fx_premultiplied(fx_fetch(fx_uv)) * fx_draw.x;
#else
  fx_read_inputs();
  Pixel p = fx_pixel_at(fx_uv);
#if FX_READS_OUTSIDE
  // The rasteriser may put a pixel of a quad's very edge just outside the frame.
  vec2 within = clamp(fx_uv, vec2(0.0), 1.0 - 1.0 / (128.0 * fx_size));
  p.uv = fx_draw.z > 0.0 ? within : fx_uv;
#endif
  fx_run_uv(p);
  fx_load(p);
  vec4 unchanged = fx_premultiplied(fx_fetched);
  fx_run_color(p);
  fx_run_behind(p);
  fx_run_mask(p);
#if FX_VIEW
  fx_color = fx_view_color(p);
#else
#if FX_HDR
  vec3 rgb = max(p.rgb, 0.0);
#else
  vec3 rgb = clamp(p.rgb, 0.0, 1.0);
#endif
  float alpha = clamp(p.alpha, 0.0, 1.0);
#if FX_ENCODE
  // An idle sprite is the same, bit for bit, whether or not another in its batch is active.
  fx_color = (fx_draw.z > 1.5 ? unchanged : vec4(fx_encode_output(rgb) * alpha, alpha)) * fx_draw.x;
#else
  fx_color = vec4(rgb * alpha, alpha) * fx_draw.x;
#endif
#endif
#endif
}
