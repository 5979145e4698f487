actorfx_layer(material core)
actorfx_embed(actorfx_material effects.inc "effects/*.glsl")
actorfx_embed(actorfx_material presets.inc "presets/*.fx.toml")

actorfx_use_headers(actorfx_material toml++/toml.h libtomlplusplus-dev)
set_source_files_properties(builtin.cpp toml_parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
