actorfx_test(core actorfx_material)
