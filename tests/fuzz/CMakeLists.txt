actorfx_test(fuzz actorfx_scene actorfx_io)

# Only the `fuzz` preset instruments the code for it.
if(CMAKE_BUILD_TYPE STREQUAL Fuzz)
  add_executable(actorfx-fuzz readers.cpp)
  actorfx_own_target(actorfx-fuzz)
  target_include_directories(actorfx-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(actorfx-fuzz PRIVATE actorfx_scene actorfx_io)
  target_link_options(actorfx-fuzz PRIVATE -fsanitize=fuzzer)
endif()
