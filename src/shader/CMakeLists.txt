actorfx_layer(shader core)
actorfx_embed(actorfx_shader body.inc "src/shader/body/*.glsl")
