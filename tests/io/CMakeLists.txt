if(TARGET actorfx_io)
  actorfx_test(io actorfx::io actorfx::gl)
endif()
