actorfx_layer(core)
