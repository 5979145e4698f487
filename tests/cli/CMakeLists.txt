if(NOT TARGET actorfx)
  return()
endif()

# These run the program as a user does and decode its files with Pillow, which Debian installs for
# its own Python only.
find_program(ACTORFX_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  string(REPLACE "test_" "cli_" test ${name})
  add_test(NAME ${test} COMMAND ${ACTORFX_PYTHON} -B -m unittest ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${test} PROPERTIES ENVIRONMENT
    "ACTORFX=$<TARGET_FILE:actorfx>;ACTORFX_EMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}")
endforeach()
