actorfx_layer(assets core)
actorfx_use_headers(actorfx_assets nlohmann/json.hpp nlohmann-json3-dev)
