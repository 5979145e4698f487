if(ACTORFX_TOOLS)
  # These tests play the host, so they call GL themselves.
  actorfx_test(embedding test-support actorfx::exporters GLESv2)
  actorfx_use_headers(test-embedding nlohmann/json.hpp nlohmann-json3-dev)
endif()
