actorfx_layer(io core material assets)

# EGL is opened at run time, so that a machine without it can still check files and export.
find_path(ACTORFX_EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
target_include_directories(actorfx_io SYSTEM PRIVATE ${ACTORFX_EGL_INCLUDE_DIR})
target_link_libraries(actorfx_io PRIVATE ${CMAKE_DL_LIBS})

foreach(library IN ITEMS spng turbojpeg webp gif pugixml)
  find_library(ACTORFX_${library}_LIBRARY ${library} REQUIRED)
  target_link_libraries(actorfx_io PRIVATE $<BUILD_INTERFACE:${ACTORFX_${library}_LIBRARY}>
    $<INSTALL_INTERFACE:${library}>)
endforeach()
foreach(header IN ITEMS spng.h turbojpeg.h webp/encode.h gif_lib.h pugixml.hpp)
  string(MAKE_C_IDENTIFIER ${header} name)
  find_path(ACTORFX_${name}_DIR ${header} REQUIRED)
  target_include_directories(actorfx_io SYSTEM PRIVATE ${ACTORFX_${name}_DIR})
endforeach()
