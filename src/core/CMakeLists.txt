actorfx_layer(core)
# GCC vectorises the loops of advance at -O2 only with these. Neither changes a result.
target_compile_options(actorfx_core PRIVATE
  "$<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math;-ftree-vectorize>")
