actorfx_layer(assets core)
actorfx_use_headers(actorfx_assets nlohmann/json.hpp nlohmann-json3-dev)
actorfx_use_headers(actorfx_assets tiny_gltf.h libtinygltf-dev)
set_source_files_properties(model/gltf_parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
