actorfx_layer(shader core)
actorfx_embed(actorfx_shader snippets.inc "src/shader/glsl/*.glsl")
