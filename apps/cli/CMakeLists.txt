file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(actorfx ${sources})
actorfx_own_target(actorfx)
actorfx_use_headers(actorfx CLI/CLI.hpp libcli11-dev)
actorfx_use_headers(actorfx nlohmann/json.hpp nlohmann-json3-dev)
target_link_libraries(actorfx PRIVATE actorfx::scene actorfx::exporters actorfx::io)
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(actorfx PRIVATE Threads::Threads)
endif()
target_compile_definitions(actorfx PRIVATE ACTORFX_VERSION="${PROJECT_VERSION}")

# Parsing arguments takes no time to run, and CLI11 a long time to optimise.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
set_source_files_properties(terminal_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(MINGW)
  # Starts at wmain, with the stack that Linux gives.
  target_link_options(actorfx PRIVATE -municode LINKER:--stack,8388608)
elseif(MSVC)
  target_link_options(actorfx PRIVATE wsetargv.obj /STACK:8388608)
endif()
