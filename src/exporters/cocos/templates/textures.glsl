$samplers
// Effects pass textures as numbers: on WebGPU the engine cannot pass a sampler to a function.
$handles

vec4 fx_texture(int map, highp vec2 uv) {
  #if __VERSION__ >= 300
    $level_reads
  #else
    $plain_reads
  #endif
  return vec4(0.0);
}
