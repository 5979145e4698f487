if(TARGET actorfx_scene)
  actorfx_test(scene test-support actorfx::scene)
endif()
