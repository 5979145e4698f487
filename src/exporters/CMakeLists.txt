actorfx_layer(exporters core shader)

find_path(ACTORFX_JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
target_include_directories(actorfx_exporters SYSTEM PRIVATE ${ACTORFX_JSON_INCLUDE_DIR})
