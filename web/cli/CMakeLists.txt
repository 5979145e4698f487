# With Emscripten: the command line for Node.js, as web/build/cli.js and cli.wasm. Natively the
# source is only listed, for clang-tidy.
add_library(node_files OBJECT EXCLUDE_FROM_ALL file_system.cpp)
actorfx_own_target(node_files)

if(NOT EMSCRIPTEN)
  return()
endif()

target_link_libraries(actorfx PRIVATE node_files)
set_target_properties(actorfx PROPERTIES OUTPUT_NAME cli SUFFIX .js
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/web/build)
target_compile_options(actorfx PRIVATE -fexceptions)
# Emscripten's JavaScript carries CLI11's exceptions and libjpeg's longjmp. program.ts supplies the
# imports of file_system.cpp, whose names anything above -O1 would shorten.
target_link_options(actorfx PRIVATE -O1 -fexceptions -sMODULARIZE -sENVIRONMENT=node
  -sINVOKE_RUN=0 -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=32MB
  -sEXPORTED_FUNCTIONS=_main,_malloc -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0
  -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -Wl,--strip-debug)
