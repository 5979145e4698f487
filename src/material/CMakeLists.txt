actorfx_layer(material core)
actorfx_embed(actorfx_material effects.inc "effects/*.glsl")
actorfx_embed(actorfx_material presets.inc "presets/*.fx.toml")

# Only the headers: the CMake package of toml++ would link its shared library.
find_path(ACTORFX_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
target_include_directories(actorfx_material SYSTEM PRIVATE ${ACTORFX_TOML_INCLUDE_DIR})
set_source_files_properties(toml_parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
