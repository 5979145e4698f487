# With Emscripten: actorfx.wasm for the npm package and editor.wasm, both in web/build/.
# Natively the sources are only listed, for clang-tidy.

foreach(part bridge runtime editor)
  file(GLOB sources CONFIGURE_DEPENDS ${part}/*.cpp)
  add_library(web_${part} OBJECT EXCLUDE_FROM_ALL ${sources})
  actorfx_own_target(web_${part})
  target_include_directories(web_${part} PRIVATE .)
  target_link_libraries(web_${part} PUBLIC actorfx::material actorfx::gl)
endforeach()
target_link_libraries(web_editor PUBLIC actorfx::scene actorfx::exporters)
actorfx_use_headers(web_editor nlohmann/json.hpp nlohmann-json3-dev)

if(NOT EMSCRIPTEN)
  return()
endif()

# A game never shows the built-ins' help or comments. This copy is linked in place of the library's.
target_sources(web_runtime PRIVATE ${PROJECT_SOURCE_DIR}/src/material/builtin.cpp)
actorfx_embed(web_runtime effects.inc "effects/*.glsl" TERSE)
actorfx_embed(web_runtime presets.inc "presets/*.fx.toml" TERSE)

foreach(layer core material shader draw gl)
  set_target_properties(actorfx_${layer} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(actorfx_${layer} PRIVATE -fno-exceptions -fno-rtti)
endforeach()
# What does not run every frame is built for size alone.
foreach(target actorfx_material actorfx_shader actorfx_exporters web_editor)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()

set_source_files_properties(${PROJECT_SOURCE_DIR}/src/material/toml_parser.cpp
  TARGET_DIRECTORY actorfx_material
  PROPERTIES COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/float_charconv.hpp")

# A module with none of Emscripten's JavaScript: web/src/bridge/ supplies its imports, which
# Emscripten would report as undefined. One that is really missing fails when the module loads.
function(actorfx_wasm name part optimisation)
  add_executable(wasm_${part})
  target_link_libraries(wasm_${part} PRIVATE web_bridge web_${part})
  set_target_properties(wasm_${part} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/web/build)
  target_link_options(wasm_${part} PRIVATE ${optimisation} --no-entry -sSTANDALONE_WASM
    -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -sEXPORTED_FUNCTIONS=_malloc,_free
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -Wl,--strip-all)
endfunction()

actorfx_wasm(actorfx runtime -Oz)
# From -O2 on the linker runs Binaryen, which is slow and worth it only for what games ship.
actorfx_wasm(editor editor -O1)
