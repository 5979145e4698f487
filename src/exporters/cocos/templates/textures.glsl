$samplers

vec4 fx_texture(sampler2D source, highp vec2 uv) {
  #if __VERSION__ >= 300
    return textureLod(source, $uv, 0.0);
  #else
    return texture(source, $uv);
  #endif
}
