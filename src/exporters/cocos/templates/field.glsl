#if USE_FX_VERTICES
  uniform highp sampler2D fx_fields;

  // Round and square, in 16 bits each; see offscreen-shaders.ts.
  highp vec2 fx_field_texel(highp vec2 at) {
    highp vec2 uv = (at + fx_cell.xy + 0.5) * fx_sizes.zw;
    #if __VERSION__ >= 300
      highp vec4 bytes = floor(textureLod(fx_fields, uv, 0.0) * 255.0 + 0.5);
    #else
      highp vec4 bytes = floor(texture(fx_fields, uv) * 255.0 + 0.5);
    #endif
    return 2.0 * bytes.xz + bytes.yw / 128.0 - 256.0;
  }

  void fx_field_texels(highp vec2 first, out vec4 rounded, out vec4 square) {
    vec4 upper = vec4(fx_field_texel(first), fx_field_texel(first + vec2(1.0, 0.0)));
    vec4 lower = vec4(fx_field_texel(first + vec2(0.0, 1.0)), fx_field_texel(first + 1.0));
    // An actor for which there was no room offscreen has no field.
    rounded = fx_cell.z > 0.0 ? vec4(upper.xz, lower.xz) : vec4(256.0);
    square = fx_cell.z > 0.0 ? vec4(upper.yw, lower.yw) : vec4(256.0);
  }
#else
  // With no distance field, the edge is found by a search among the texels nearby, in strides.
  const int fx_search = $radius;
  const float fx_stride = $stride.0;

  // Rounded, as filtering leaks a trace of its neighbours into a clear texel.
  float fx_alpha(highp vec2 texel) {
    vec2 stored = step(fx_stored.xy, texel + 0.5) * step(texel + 0.5, fx_stored.zw);
    return floor(fx_stored_texel(texel + 0.5).a * 255.0 + 0.25) / 255.0 * stored.x * stored.y;
  }

  // From a texel's centre to the edge that its alpha places: x seen from outside the body, y from
  // within. Faint texels count only beside solid ones, as antialiasing and not as a halo.
  vec2 fx_inset(highp vec2 texel) {
    float own = fx_alpha(texel);
    vec2 sides = vec2(own, 1.0 - own);
    vec2 beside = sides;
    if (own > 0.0 && own < 1.0) {
      vec4 around = vec4(fx_alpha(texel - vec2(1.0, 0.0)), fx_alpha(texel + vec2(1.0, 0.0)),
                         fx_alpha(texel - vec2(0.0, 1.0)), fx_alpha(texel + vec2(0.0, 1.0)));
      vec2 most = max(around.xy, around.zw);
      vec2 least = min(around.xy, around.zw);
      beside = max(sides, vec2(max(most.x, most.y), 1.0 - min(least.x, least.y)));
    }
    return 0.5 - sides + 64.0 * (1.0 - step(0.5, beside));
  }

  void fx_field_texels(highp vec2 first, out vec4 rounded, out vec4 square) {
    vec4 clear = 1.0 - step(0.5, vec4(fx_alpha(first), fx_alpha(first + vec2(1.0, 0.0)),
                                      fx_alpha(first + vec2(0.0, 1.0)), fx_alpha(first + 1.0)));
    rounded = vec4(float(fx_search) * fx_stride + 1.5);
    square = rounded;
    for (int y = -fx_search; y <= fx_search + 1; y++) {
      for (int x = -fx_search; x <= fx_search + 1; x++) {
        vec2 away = vec2(float(x), float(y));
        away += (away - clamp(away, 0.0, 1.0)) * (fx_stride - 1.0);
        vec2 insets = fx_inset(first + away);
        vec4 inset = insets.x * clear + insets.y * (1.0 - clear);
        vec4 dx = abs(away.x - vec4(0.0, 1.0, 0.0, 1.0));
        vec4 dy = abs(away.y - vec4(0.0, 0.0, 1.0, 1.0));
        rounded = min(rounded, sqrt(dx * dx + dy * dy) + inset);
        square = min(square, max(dx, dy) + inset);
      }
    }
    rounded = fx_is_part ? vec4(256.0) : rounded * (2.0 * clear - 1.0);
    square = fx_is_part ? vec4(256.0) : square * (2.0 * clear - 1.0);
  }
#endif
