# A user's project. package.sh builds it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(game CXX)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(actorfx GIT_REPOSITORY ${GIT_URL} GIT_TAG ${GIT_TAG})
  FetchContent_MakeAvailable(actorfx)
  if(TARGET actorfx OR TARGET actorfx::io OR TARGET test-core)
    message(FATAL_ERROR "More than the runtime was added to this project.")
  endif()
else()
  find_package(actorfx 1.0 REQUIRED COMPONENTS core material shader gl assets scene exporters io)
  add_executable(loader loader.cpp surface.cpp)
  target_link_libraries(loader PRIVATE actorfx::io actorfx::gl)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE actorfx::gl actorfx::material EGL GLESv2)
