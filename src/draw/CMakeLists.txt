actorfx_layer(draw core shader)
# Lets GCC compare a sprite's floats without branches. It changes no result.
target_compile_options(actorfx_draw PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math>)
