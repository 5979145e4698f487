# With Emscripten: the npm package's actorfx*.wasm, and editor.wasm, in web/build/.
# Natively the sources are only listed, for clang-tidy.

foreach(part bridge runtime meshes three editor)
  file(GLOB sources CONFIGURE_DEPENDS ${part}/*.cpp)
  add_library(web_${part} OBJECT EXCLUDE_FROM_ALL ${sources})
  actorfx_own_target(web_${part})
  target_include_directories(web_${part} PRIVATE .)
  target_link_libraries(web_${part} PUBLIC actorfx::material actorfx::gl)
endforeach()
target_link_libraries(web_editor PUBLIC actorfx::scene actorfx::exporters)
actorfx_use_headers(web_editor nlohmann/json.hpp nlohmann-json3-dev)

# Smaller objects, which games link in place of the layers' own.
add_library(web_terse OBJECT EXCLUDE_FROM_ALL decimal.cpp)
actorfx_own_target(web_terse)
target_link_libraries(web_terse PRIVATE actorfx::gl)
set_target_properties(web_terse PROPERTIES UNITY_BUILD OFF)

if(NOT EMSCRIPTEN)
  return()
endif()

# Games get the embedded files without their comments and help, which the editor shows and exports.
actorfx_embed(web_terse effects.inc "effects/*.glsl" TERSE)
actorfx_embed(web_terse presets.inc "presets/*.fx.toml" TERSE)
actorfx_embed(web_terse body.inc "src/shader/body/*.glsl" TERSE)
actorfx_embed(web_terse gl_shaders.inc "src/gl/*/*.glsl" TERSE)
foreach(file material/builtin.cpp shader/compose/shader_text.cpp gl/program_source.cpp)
  string(REGEX MATCH "^[a-z]+" layer ${file})
  target_sources(web_terse PRIVATE ${PROJECT_SOURCE_DIR}/src/${file})
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/${file} TARGET_DIRECTORY actorfx_${layer}
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endforeach()
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/core/decimal.cpp TARGET_DIRECTORY actorfx_core
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# three.js does all the drawing, so its module takes the World and none of the renderers.
add_library(web_world OBJECT runtime/world.cpp runtime/survey.cpp)
actorfx_own_target(web_world)
target_include_directories(web_world PRIVATE .)
target_link_libraries(web_world PUBLIC actorfx::material actorfx::gl)

# When it builds for size, Emscripten forbids inlining, which leaves a call for each accessor of the
# standard library. Allowed again at -Oz, it is done where it makes the code smaller.
foreach(target actorfx_core actorfx_material actorfx_shader actorfx_draw actorfx_gl web_terse
    web_bridge web_runtime web_meshes web_three web_world)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti -finline-functions -Oz)
endforeach()
# It runs for every sprite of an engine's crowd.
set_source_files_properties(runtime/host_batch.cpp PROPERTIES COMPILE_OPTIONS -O2)
foreach(target actorfx_exporters web_editor)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()

target_compile_options(actorfx_draw PUBLIC -include ${CMAKE_CURRENT_SOURCE_DIR}/bit_cast.hpp)
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/material/toml_parser.cpp
  TARGET_DIRECTORY actorfx_material
  PROPERTIES COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/float_charconv.hpp")

# A module with none of Emscripten's JavaScript: web/src/bridge/ supplies its imports, which
# Emscripten would report as undefined. One that is really missing fails when the module loads.
function(actorfx_wasm name part)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "WITH;OPTIONS")
  add_executable(wasm_${part})
  target_link_libraries(wasm_${part} PRIVATE web_bridge ${arg_WITH})
  set_target_properties(wasm_${part} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/web/build)
  target_link_options(wasm_${part} PRIVATE ${arg_OPTIONS} --no-entry -sSTANDALONE_WASM
    -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -sEXPORTED_FUNCTIONS=_malloc,_free
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -Wl,--strip-all)
endfunction()

actorfx_wasm(actorfx runtime WITH web_runtime web_terse web_meshes web_three
  OPTIONS -Oz -sMALLOC=emmalloc)
actorfx_wasm(actorfx-three three WITH web_world web_terse web_three OPTIONS -Oz -sMALLOC=emmalloc)
actorfx_wasm(actorfx-2d 2d WITH web_runtime web_terse OPTIONS -Oz -sMALLOC=emmalloc)
# From -O2 on the linker runs Binaryen, which is slow and worth it only for what games ship.
actorfx_wasm(editor editor WITH web_editor OPTIONS -O1)
