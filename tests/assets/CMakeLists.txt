if(TARGET actorfx_assets)
  actorfx_test(assets actorfx::assets)
endif()
