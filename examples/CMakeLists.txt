find_package(SDL2 REQUIRED)
add_custom_target(examples)

# The program NAME from the sources in FOLDER, linked with the targets that follow.
function(actorfx_example name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  actorfx_own_target(${name})
  target_compile_definitions(${name} PRIVATE ART_DIR="${PROJECT_SOURCE_DIR}/demo/art"
    EXAMPLE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_dependencies(examples ${name})
endfunction()

actorfx_example(arena arena actorfx::gl actorfx::io SDL2::SDL2)

# The rest need a compatibility context above OpenGL 2.1, or OpenGL ES. macOS has neither.
if(APPLE)
  return()
endif()
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
find_package(glfw3 3.3 REQUIRED)

actorfx_example(example-sdl-renderer sdl-renderer actorfx::gl actorfx::io SDL2::SDL2)
actorfx_example(example-sfml sfml actorfx::gl actorfx::material sfml-graphics)

# This one links no part of actorfx: the build exports its shaders.
actorfx_example(example-glfw glfw glfw GLESv2 spng)
actorfx_use_headers(example-glfw nlohmann/json.hpp nlohmann-json3-dev)
set(exported ${CMAKE_CURRENT_BINARY_DIR}/exported)
add_custom_command(OUTPUT ${exported}/slime.json
  COMMAND actorfx export glsl ${CMAKE_CURRENT_SOURCE_DIR}/glfw/slime.fx.toml -o ${exported}
    --dialect es300 --force
  COMMAND ${CMAKE_COMMAND} -E touch ${exported}/slime.json
  DEPENDS actorfx glfw/slime.fx.toml VERBATIM)
target_sources(example-glfw PRIVATE ${exported}/slime.json)
target_compile_definitions(example-glfw PRIVATE EXPORT_DIR="${exported}")
target_compile_options(example-glfw PRIVATE -O0)  # Optimising the JSON library is slow.
