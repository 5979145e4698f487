actorfx_layer(io core material assets)

actorfx_use_library(actorfx_io spng spng.h libspng-dev)
actorfx_use_library(actorfx_io turbojpeg turbojpeg.h libturbojpeg0-dev)
actorfx_use_library(actorfx_io webpdemux webp/demux.h libwebp-dev)
actorfx_use_library(actorfx_io webp webp/encode.h libwebp-dev)
actorfx_use_library(actorfx_io gif gif_lib.h libgif-dev)
actorfx_use_library(actorfx_io pugixml pugixml.hpp libpugixml-dev)

# Static codecs, as vcpkg and cmake/codecs make them, do not bring what they link.
if(ACTORFX_spng_LIBRARY MATCHES "(_static\\.lib|spng(_static)?\\.a)$")
  find_package(ZLIB REQUIRED)
  find_library(ACTORFX_sharpyuv_LIBRARY NAMES sharpyuv libsharpyuv)  # From libwebp 1.3 on.
  target_compile_definitions(actorfx_io PRIVATE SPNG_STATIC)
  target_link_libraries(actorfx_io PRIVATE $<BUILD_INTERFACE:ZLIB::ZLIB>
    $<BUILD_INTERFACE:$<$<BOOL:${ACTORFX_sharpyuv_LIBRARY}>:${ACTORFX_sharpyuv_LIBRARY}>>)
endif()

# These see the system's headers. Apart, they also stay out of a game that only loads files.
set_source_files_properties(file_system.cpp headless_context.cpp egl_context.cpp window_context.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
  # web/cli has Node.js's files in its place, and there is no GL.
  set_source_files_properties(file_system.cpp PROPERTIES HEADER_FILE_ONLY ON)
  return()
endif()

# Only rendering needs these. Both open GL at run time, so the program starts without it.
if(NOT WIN32 AND NOT APPLE)
  find_package(OpenGL QUIET COMPONENTS EGL)
endif()
if(OPENGL_EGL_INCLUDE_DIR)
  target_compile_definitions(actorfx_io PRIVATE ACTORFX_HAS_EGL)
  target_include_directories(actorfx_io SYSTEM PRIVATE ${OPENGL_EGL_INCLUDE_DIR})
  target_link_libraries(actorfx_io PRIVATE ${CMAKE_DL_LIBS})
endif()
find_package(glfw3 3.3 QUIET)
if(glfw3_FOUND)
  target_compile_definitions(actorfx_io PRIVATE ACTORFX_HAS_GLFW)
  target_link_libraries(actorfx_io PRIVATE $<BUILD_INTERFACE:glfw>)
elseif(NOT OPENGL_EGL_INCLUDE_DIR)
  actorfx_how_to_get(command libglfw3-dev)
  message(WARNING "Without GLFW, actorfx will do all but render. To get it:\n  ${command}")
endif()
