actorfx_layer(exporters core shader)
actorfx_use_headers(actorfx_exporters nlohmann/json.hpp nlohmann-json3-dev)
# Whatever lies in a folder of a target's folder: its templates and scripts.
actorfx_embed(actorfx_exporters exporter_files.inc "src/exporters/*/*/*")
