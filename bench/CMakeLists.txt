find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(actorfx-bench ${sources})
actorfx_own_target(actorfx-bench)
target_link_libraries(actorfx-bench PRIVATE actorfx_gl actorfx_io sfml-graphics Threads::Threads)
target_compile_definitions(actorfx-bench PRIVATE ACTORFX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The baking figure is the command line's.
add_dependencies(actorfx-bench actorfx)
# These only parse and print, and their libraries are slow to optimise.
set_source_files_properties(main.cpp suite.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)

if(ACTORFX_TESTS)
  # No timing is judged: it fails if a peer's picture or values differ from ours.
  add_test(NAME bench-game COMMAND actorfx-bench game --actors 600 --size 16 --frames 1)
  add_test(NAME bench-parts COMMAND actorfx-bench parts --actors 40 --frames 1)
  add_test(NAME bench-crowd COMMAND actorfx-bench crowd --actors 200 --size 16 --frames 2)
  add_test(NAME bench-skinned COMMAND actorfx-bench skinned --actors 6 --frames 1)
  add_test(NAME bench-advance COMMAND actorfx-bench advance --actors 2000 --frames 2)
endif()
