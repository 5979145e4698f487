cmake_minimum_required(VERSION 3.25)
project(actorfx VERSION 1.0.0 LANGUAGES CXX
  DESCRIPTION "Per-actor shader effects for sprites and meshes, in one draw call")

# Inside another project, only the runtime is built unless these are turned on.
option(ACTORFX_TOOLS "Build the tool layers and the command line" ${PROJECT_IS_TOP_LEVEL})
option(ACTORFX_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(ACTORFX_TESTS "Build the tests" OFF)
option(ACTORFX_EXAMPLES "Build the examples" OFF)
option(ACTORFX_BENCH "Build the benchmark" OFF)
option(ACTORFX_WERROR "Treat warnings as errors" OFF)

if(ACTORFX_INSTALL)
  include(GNUInstallDirs)
endif()
include(cmake/layer.cmake)
include(cmake/embed.cmake)
include(cmake/dependencies.cmake)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_CXX_EXTENSIONS OFF)
endif()

add_subdirectory(src/core)
add_subdirectory(src/material)
add_subdirectory(src/shader)
add_subdirectory(src/draw)
add_subdirectory(src/gl)

if(ACTORFX_TOOLS)
  add_subdirectory(src/assets)
  add_subdirectory(src/scene)
  add_subdirectory(src/exporters)
  # As WebAssembly these need the codecs of scripts/codecs.sh, which the editor does without.
  if(ACTORFX_NPX OR NOT EMSCRIPTEN)
    add_subdirectory(src/io)
    add_subdirectory(apps/cli)
    add_subdirectory(web/cli)
  endif()
endif()

if(ACTORFX_EXAMPLES)
  add_subdirectory(examples)
endif()

if(EMSCRIPTEN OR ACTORFX_TESTS)
  add_subdirectory(web/bindings)
endif()

if(ACTORFX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(ACTORFX_BENCH)
  add_subdirectory(bench)
endif()

if(ACTORFX_INSTALL)
  include(cmake/package.cmake)
endif()
