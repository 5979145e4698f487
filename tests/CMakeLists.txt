find_package(GTest REQUIRED)

# One program, test-NAME, from the sources of this folder, linked with the targets named after NAME.
function(actorfx_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test-${name} ${sources})
  actorfx_own_target(test-${name})
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test-${name} PRIVATE ACTORFX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test-${name} PRIVATE ${ARGN} GTest::gtest_main)
  # Optimising tests costs far more time than it saves.
  target_compile_options(test-${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND test-${name} --gtest_brief=1)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
