include(${CMAKE_CURRENT_LIST_DIR}/actorfx-targets.cmake)

foreach(actorfx_layer IN LISTS actorfx_FIND_COMPONENTS)
  if(actorfx_FIND_REQUIRED_${actorfx_layer} AND NOT TARGET actorfx::${actorfx_layer})
    set(actorfx_FOUND FALSE)
    set(actorfx_NOT_FOUND_MESSAGE "This actorfx has no layer \"${actorfx_layer}\".")
  endif()
endforeach()
unset(actorfx_layer)
