# package.sh builds game/ and additions/ as projects of their own. This shows them to clang-tidy.
add_library(consumer-sources OBJECT EXCLUDE_FROM_ALL game/game.cpp game/loader.cpp game/surface.cpp
  additions/surface.cpp)
set_source_files_properties(game/game.cpp additions/surface.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
actorfx_own_target(consumer-sources)
target_link_libraries(consumer-sources PRIVATE actorfx::core)
