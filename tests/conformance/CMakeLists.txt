if(ACTORFX_TOOLS)
  # Draws the columns that need a native context. `./dev test conformance` runs the table.
  add_executable(conformance-draw columns/draw.cpp ../embedding/own_renderer.cpp)
  actorfx_own_target(conformance-draw)
  actorfx_use_headers(conformance-draw nlohmann/json.hpp nlohmann-json3-dev)
  target_link_libraries(conformance-draw PRIVATE test-support actorfx::exporters GLESv2)
  target_compile_options(conformance-draw PRIVATE -O0)
endif()
