actorfx_layer(scene core material shader draw gl assets)
