actorfx_layer(scene core material shader gl assets)
