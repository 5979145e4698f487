actorfx_layer(gl core shader)
