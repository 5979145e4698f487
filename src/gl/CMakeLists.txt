actorfx_layer(gl core shader draw)
actorfx_embed(actorfx_gl gl_shaders.inc "src/gl/*/*.glsl")
