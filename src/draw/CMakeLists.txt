actorfx_layer(draw core shader)
