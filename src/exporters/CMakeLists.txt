actorfx_layer(exporters core shader)

actorfx_use_headers(actorfx_exporters nlohmann/json.hpp nlohmann-json3-dev)
actorfx_embed(actorfx_exporters glsl_shell.inc "src/exporters/glsl/*.glsl")
