# Finds what the project depends on, and says how to get what is missing. A dependency goes by the
# name of its Debian package.

# Sets OUT to the command that installs PACKAGE on the system being built for.
function(actorfx_how_to_get out package)
  # Each one's vcpkg port, then its Homebrew formula. Homebrew lacks one, which is one header.
  set(libtomlplusplus-dev tomlplusplus tomlplusplus)
  set(nlohmann-json3-dev nlohmann-json nlohmann-json)
  set(libtinygltf-dev tinygltf none)
  set(libcli11-dev cli11 cli11)
  set(libspng-dev libspng libspng)
  set(libturbojpeg0-dev libjpeg-turbo jpeg-turbo)
  set(libwebp-dev libwebp webp)
  set(libgif-dev giflib giflib)
  set(libpugixml-dev pugixml pugixml)
  set(libglfw3-dev glfw3 glfw)
  list(GET ${package} 0 port)
  list(GET ${package} 1 formula)
  if(VCPKG_TOOLCHAIN OR CMAKE_HOST_WIN32)
    set(${out} "vcpkg install ${port} (or list it in your vcpkg.json), with vcpkg's toolchain file"
      PARENT_SCOPE)
  elseif(CMAKE_HOST_APPLE AND formula STREQUAL none)
    set(${out} "git clone --depth 1 --branch v2.9.5 https://github.com/syoyo/tinygltf" PARENT_SCOPE)
  elseif(CMAKE_HOST_APPLE)
    set(${out} "brew install ${formula}" PARENT_SCOPE)
  else()
    set(${out} "apt install ${package} (on Debian or Ubuntu)" PARENT_SCOPE)
  endif()
endfunction()

function(actorfx_missing what package variable)
  actorfx_how_to_get(command ${package})
  message(FATAL_ERROR "actorfx needs ${what}. To get it:\n  ${command}\n"
    "If you have it, set ${variable} to where it is.")
endfunction()

# Gives TARGET a header-only library, found by HEADER ("toml++/toml.h"). The libraries' own CMake
# packages are passed over: they would link a shared library.
function(actorfx_use_headers target header package)
  string(REGEX MATCH "^[^/]+" entry ${header})
  string(REGEX MATCH "^[A-Za-z_]+" name ${header})
  string(TOUPPER ACTORFX_${name}_INCLUDE_DIR variable)
  find_path(${variable} ${header} PATHS /usr/include /usr/local/include CMAKE_FIND_ROOT_PATH_BOTH)
  set(folder ${${variable}})
  if(NOT folder)
    actorfx_missing("the folder that holds <${header}>" ${package} ${variable})
  endif()
  if(CMAKE_CROSSCOMPILING)
    # That folder may also hold this machine's C library, which a cross compiler must not see.
    file(COPY ${folder}/${entry} DESTINATION ${PROJECT_BINARY_DIR}/headers)
    set(folder ${PROJECT_BINARY_DIR}/headers)
  endif()
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# Links TARGET with the library NAME, found with HEADER. Once installed, it asks for it by name.
function(actorfx_use_library target name header package)
  string(MAKE_C_IDENTIFIER ACTORFX_${header}_DIR folder)
  set(library ACTORFX_${name}_LIBRARY)
  find_path(${folder} ${header})
  find_library(${library} NAMES ${name} lib${name} ${name}_static)
  if(NOT ${folder})
    actorfx_missing("the folder that holds <${header}>" ${package} ${folder})
  elseif(NOT ${library})
    actorfx_missing("the library ${name}" ${package} ${library})
  endif()
  target_include_directories(${target} SYSTEM PRIVATE ${${folder}})
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${${library}}> $<INSTALL_INTERFACE:${name}>)
endfunction()
