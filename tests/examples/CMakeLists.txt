if(NOT ACTORFX_EXAMPLES)
  return()
endif()

# Plays PROGRAM with real mouse and key events, on a virtual screen of its window's size.
function(actorfx_example_test name program size)
  add_test(NAME example-${name} COMMAND xvfb-run --auto-servernum
    --server-args "-noreset -screen 0 ${size}x24"
    ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:${program}>)
  # Two runs of xvfb-run at once can choose the same display.
  set_tests_properties(example-${name} PROPERTIES RESOURCE_LOCK display)
endfunction()

actorfx_example_test(arena arena 1120x700)
actorfx_example_test(sdl-renderer example-sdl-renderer 720x380)
actorfx_example_test(sfml example-sfml 720x380)
actorfx_example_test(glfw example-glfw 720x380)
