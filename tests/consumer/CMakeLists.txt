# package.sh builds and runs game/ as a project of its own. This shows its sources to clang-tidy.
add_library(consumer-sources OBJECT EXCLUDE_FROM_ALL game/game.cpp game/loader.cpp game/surface.cpp)
set_source_files_properties(game/game.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
actorfx_own_target(consumer-sources)
target_link_libraries(consumer-sources PRIVATE actorfx::core)
