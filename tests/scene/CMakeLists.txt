if(TARGET actorfx_scene)
  actorfx_test(scene actorfx::scene)
endif()
