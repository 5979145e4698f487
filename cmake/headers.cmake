# Gives TARGET a header-only library, found by HEADER ("toml++/toml.h") and supplied by Debian's
# PACKAGE. The libraries' own CMake packages are passed over: they would link a shared library.
function(actorfx_use_headers target header package)
  string(REGEX MATCH "^[^/]+" entry ${header})
  string(REGEX MATCH "^[a-z_]+" name ${header})
  string(TOUPPER ACTORFX_${name}_INCLUDE_DIR variable)
  find_path(${variable} ${header} PATHS /usr/include /usr/local/include CMAKE_FIND_ROOT_PATH_BOTH)
  set(folder ${${variable}})
  if(NOT folder)
    message(FATAL_ERROR "actorfx needs <${header}>. Install ${package}, or set ${variable} to "
      "the folder that holds ${entry}.")
  endif()
  if(CMAKE_CROSSCOMPILING)
    # That folder may also hold this machine's C library, which a cross compiler must not see.
    file(COPY ${folder}/${entry} DESTINATION ${PROJECT_BINARY_DIR}/headers)
    set(folder ${PROJECT_BINARY_DIR}/headers)
  endif()
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
