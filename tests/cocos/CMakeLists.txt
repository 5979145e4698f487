add_executable(cocos-world-driver world_driver.cpp)
actorfx_own_target(cocos-world-driver)
target_link_libraries(cocos-world-driver PRIVATE actorfx_material)

foreach(suite component effect folder mesh player sprite types)
  add_test(NAME cocos-${suite} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${suite}.test.mjs)
  set_tests_properties(cocos-${suite} PROPERTIES LABELS node
    ENVIRONMENT "ACTORFX_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endforeach()
