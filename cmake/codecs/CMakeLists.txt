# Static codecs for the systems that Debian has no binary packages for: Windows and WebAssembly.
# scripts/codecs.sh unpacks Debian's source packages into SOURCES, and builds this.
cmake_minimum_required(VERSION 3.25)
project(codecs C CXX)
include(ExternalProject)

# Programs that link a codec carry its licence.
function(licence package)
  install(FILES ${SOURCES}/${package}/debian/copyright DESTINATION licences RENAME ${package}.txt)
endfunction()

# A library of a few files, whose own build makes more than is wanted or cannot cross-compile.
function(plain_library name package folder)
  cmake_parse_arguments(PARSE_ARGV 3 the "" "" "FILES;HEADERS")
  list(TRANSFORM the_FILES PREPEND ${SOURCES}/${package}/${folder}/)
  list(TRANSFORM the_HEADERS PREPEND ${SOURCES}/${package}/${folder}/)
  add_library(${name} STATIC ${the_FILES})
  install(TARGETS ${name} DESTINATION lib)
  install(FILES ${the_HEADERS} DESTINATION include)
  licence(${package})
endfunction()

# A package that is built and installed by its own CMake project, with the options that follow.
function(cmake_library package)
  ExternalProject_Add(${package} SOURCE_DIR ${SOURCES}/${package}
    CMAKE_ARGS --log-level=ERROR -Wno-dev -Wno-deprecated --toolchain ${CMAKE_TOOLCHAIN_FILE}
      -DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE} -DCMAKE_C_FLAGS_RELEASE=${CMAKE_C_FLAGS_RELEASE}
      -DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX} -DCMAKE_INSTALL_LIBDIR=lib
      -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY ${ARGN}
    LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON)
  licence(${package})
endfunction()

plain_library(z zlib . HEADERS zlib.h zconf.h
  FILES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
plain_library(spng libspng spng HEADERS spng.h FILES spng.c)
target_include_directories(spng PRIVATE ${SOURCES}/zlib)
target_compile_definitions(spng PRIVATE SPNG_STATIC)
plain_library(gif giflib . HEADERS gif_lib.h
  FILES dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
plain_library(pugixml pugixml src HEADERS pugixml.hpp pugiconfig.hpp FILES pugixml.cpp)
target_compile_definitions(pugixml PRIVATE PUGIXML_NO_XPATH)

if(EMSCRIPTEN)
  # Emscripten 3.1.6 measures these by running a program, which fails under Node.js 18 and later.
  set(type_sizes -DHAVE_SIZE_T=ON -DSIZE_T=4 -DHAVE_UNSIGNED_LONG=ON -DUNSIGNED_LONG=4)
endif()
# Its `install` would build a second copy of the library, and five programs.
cmake_library(libjpeg-turbo -DENABLE_SHARED=OFF -DWITH_SIMD=OFF ${type_sizes}
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target turbojpeg-static
  INSTALL_COMMAND ${CMAKE_COMMAND} -E true)
ExternalProject_Get_Property(libjpeg-turbo BINARY_DIR)
install(FILES ${BINARY_DIR}/libturbojpeg.a DESTINATION lib)
install(FILES ${SOURCES}/libjpeg-turbo/turbojpeg.h DESTINATION include)

set(webp_tools ANIM_UTILS CWEBP DWEBP GIF2WEBP IMG2WEBP VWEBP WEBPINFO WEBPMUX LIBWEBPMUX EXTRAS)
list(TRANSFORM webp_tools REPLACE ".+" "-DWEBP_BUILD_\\0=OFF")
cmake_library(libwebp ${webp_tools} -DWEBP_USE_THREAD=OFF -DWEBP_ENABLE_SIMD=$<BOOL:${WIN32}>)

if(WIN32)
  cmake_library(glfw3 -DGLFW_BUILD_EXAMPLES=OFF -DGLFW_BUILD_TESTS=OFF -DGLFW_BUILD_DOCS=OFF)
  set(runtime mingw-w64-common)
else()
  set(runtime emscripten)
endif()

# The program also holds these, from Debian's binary packages.
foreach(package libtomlplusplus-dev nlohmann-json3-dev libtinygltf-dev libcli11-dev ${runtime})
  file(REAL_PATH /usr/share/doc/${package}/copyright file)
  install(FILES ${file} DESTINATION licences RENAME ${package}.txt)
endforeach()
