# Warnings, and access to the private headers, for a target of this project.
function(actorfx_own_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8)
  else()
    # Descriptor structs are meant to be filled in part. Without fused multiply-adds, a clip has
    # the same values on every processor.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow
      -Wno-missing-field-initializers -ffp-contract=off $<$<BOOL:${ACTORFX_WERROR}>:-Werror>)
  endif()
endfunction()

# The library actorfx::NAME from the sources in and below this folder, using the layers named after
# NAME.
function(actorfx_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(actorfx_${name} STATIC ${sources})
  add_library(actorfx::${name} ALIAS actorfx_${name})
  set_target_properties(actorfx_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden)
  target_include_directories(actorfx_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  list(TRANSFORM ARGN PREPEND actorfx_)
  target_link_libraries(actorfx_${name} PUBLIC ${ARGN})
  actorfx_own_target(actorfx_${name})
  if(ACTORFX_INSTALL)
    install(TARGETS actorfx_${name} EXPORT actorfx INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/actorfx/${name}
      DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/actorfx OPTIONAL)
  endif()
endfunction()
